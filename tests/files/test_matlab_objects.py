"""What MATLAB saved survives a save here, and opens without the optional packages."""

import shutil
import subprocess
import sys

import numpy as np
import pytest
import scipy.io

from nntoolbox import NotSupportedError, load, save
from nntoolbox.files.mat import containers
from nntoolbox.matlab.scripts import run_text

NETWORKS = ["v8_oldsyntax_traingdx", "v7_elman", "v9_fitnet", "v8_patternnet_in_struct"]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def object_file(folder):
    """A file with an object of the old kind, as networks are, and a number."""
    fields = np.array([[(np.array([[3.0]]),)]], dtype=[("depth", object)])
    scipy.io.savemat("net.mat", {"tree": scipy.io.matlab.MatlabObject(fields, "Tree"), "n": 1.0})
    return folder / "net.mat"


@pytest.fixture
def without_optional_packages(monkeypatch):
    for name in [*sys.modules, "matio", "pandas", "h5py"]:
        if name.partition(".")[0] in ("matio", "pandas", "h5py"):
            monkeypatch.setitem(sys.modules, name, None)


def stored(path):
    return {name: bytes(each.stored) for name, each in containers.Ordinary(path).elements.items()}


@pytest.mark.parametrize("name", NETWORKS)
@pytest.mark.parametrize("target", ["net.mat", "other.mat"])
def test_unchanged_networks_are_written_as_matlab_wrote_them(name, target, shared, folder):
    shutil.copyfile(shared(f"matfiles/{name}.mat"), "net.mat")
    before = stored(folder / "net.mat")
    run_text(f"load net.mat; note = 'checked'; save {target}; save {target}")
    after = stored(folder / target)
    for variable in {"net", "net_keluaran", ""} & before.keys():
        assert after[variable] == before[variable]
    assert load(target).note == "checked" and not list(folder.glob("*original*"))


def test_a_changed_network_is_saved_and_the_original_is_kept(shared, folder, capsys):
    original = shared("matfiles/v8_oldsyntax_traingdx.mat")
    shutil.copyfile(original, "net.mat")
    run_text("load net; net_keluaran.b{1}(1) = 5; save net; net_keluaran.b{1}(1) = 6; save net")
    assert load("net").net_keluaran.b[1][0, 0] == 6
    assert [p.read_bytes() for p in folder.glob("*original*")] == [original.read_bytes()]
    assert capsys.readouterr().err.count("net.original.mat") == 1


def test_python_keeps_objects_too(object_file, folder):
    before = stored(object_file)
    save(object_file, load(object_file), n=2.0)
    assert stored(object_file)["tree"] == before["tree"] and load(object_file).n == 2
    assert list(folder.iterdir()) == [object_file]


@pytest.mark.parametrize("flags", [(), ("-append",)])
def test_a_kept_original_is_never_overwritten(object_file, folder, flags):
    before = object_file.read_bytes()
    (folder / "net.original.mat").write_text("an earlier one")
    save(object_file, *flags, tree=1)
    assert (folder / "net.original.mat").read_text() == "an earlier one"
    assert (folder / "net.original-2.mat").read_bytes() == before


def test_a_script_writes_back_classes_that_it_does_not_have(folder):
    from scipy.sparse import eye

    scipy.io.savemat("a.mat", {"s": eye(2).tocsc(), "k": np.int64([[1]]), "id": 2**60 + 1})
    before = stored(folder / "a.mat")
    run_text("load a; b = 1; save a")
    assert before.items() <= stored(folder / "a.mat").items()
    with pytest.raises(Exception, match=r"2\^53 or more"):
        run_text("load a; x = id + 1;")


@pytest.mark.parametrize("name", ["v6_newff", "v7_feedforwardnet", "v8_newff", "v9_fitnet"])
def test_networks_open_without_mat_io(name, shared, without_optional_packages):
    saved = load(shared(f"matfiles/{name}.mat"))
    net = saved.fg if name == "v8_newff" else saved.net
    assert np.isfinite(net(np.zeros((net.inputs[1].size, 1)))).all()


@pytest.mark.parametrize("name", ["v7_feedforwardnet", "v9_fitnet"])
def test_class_based_parameters_are_those_that_mat_io_reads(name, shared, matio):
    path = shared(f"matfiles/{name}.mat")
    raw = matio.load_from_mat(path)["net"]
    given = (raw.properties["any"] if name == "v9_fitnet" else raw)["trainParam"].item()
    given = given if name == "v9_fitnet" else given.properties["values"]
    found = load(path).net.trainParam
    for field in ("epochs", "goal", "max_fail", "min_grad"):
        assert found[field] == given[field].item().item()


def test_what_needs_mat_io_gives_the_command(request, folder, matio):
    words = np.array([["a"]], dtype=np.dtypes.StringDType())
    matio.save_to_mat("a.mat", {"words": words, "x": 1.0}, version="v7")
    matio.save_to_mat("b.mat", {"words": words}, version="v7.3")
    request.getfixturevalue("without_optional_packages")
    saved = load("a.mat")
    with pytest.raises(NotSupportedError, match=r"class string.* python -m pip install mat-io"):
        saved.words[0]
    with pytest.raises(ImportError, match=r"version 7\.3.* python -m pip install mat-io"):
        load("b.mat")
    with pytest.raises(NotSupportedError, match="renamed cannot be saved whole"):
        save("c.mat", renamed=saved.words)
    save("a.mat", saved, x=2.0)
    save("b.mat", x=2.0)
    assert sorted(p.name for p in folder.iterdir()) == ["a.mat", "b.mat", "b.original.mat"]
    assert load("a.mat").words.kind == "string"


def test_a_broken_installation_is_not_called_a_damaged_file(monkeypatch):
    save("a.mat", x=1.0)
    scipy.io.savemat("b.mat", {"x": 1.0})
    monkeypatch.setitem(sys.modules, "scipy.io", None)
    for name in ("a.mat", "b.mat"):
        with pytest.raises(ImportError):
            load(name)


def test_load_leaves_the_options_of_pandas_alone(matio):
    matio.save_to_mat("a.mat", {"x": 1.0}, version="v7.3")
    code = (
        "import pandas, nntoolbox; pandas.options.future.infer_string = False; "
        "nntoolbox.load('a.mat'); assert not pandas.options.future.infer_string"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


def test_text_is_stored_as_utf_16(folder):
    save("a.mat", note="预测值abc😀")
    matrix = containers.Ordinary(folder / "a.mat").elements["note"].unpacked()
    assert "预测值abc😀".encode("utf-16-le") in matrix


@pytest.mark.skipif(not shutil.which("octave"), reason="GNU Octave is not installed")
def test_octave_reads_what_is_saved():
    from scipy.sparse import csc_array

    save(
        "a.mat", s={"c": ["预测值abc😀", "é"]}, z=np.int8([[1, -2]]), m=csc_array([[0, 2j]]), b=True
    )
    code = "load a.mat; printf('%s ', s.c{:}, class(z), class(b), num2str(full(m(2))))"
    printed = subprocess.run(["octave", "-q", "--eval", code], capture_output=True).stdout
    assert printed.decode().split() == ["预测值abc😀", "é", "int8", "logical", "0+2i"]
