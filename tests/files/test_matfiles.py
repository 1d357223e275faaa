"""Ordinary variables, in files that other programs wrote and in our own."""

import struct
import zlib

import numpy as np
import pandas as pd
import pytest
import scipy.io
import scipy.sparse
from hypothesis import example, given
from hypothesis import strategies as st
from hypothesis.extra import numpy as arrays
from numpy.testing import assert_array_equal

from nntoolbox import Cell, IndexList, NotSupportedError, Struct, ToolboxWarning, load, save
from nntoolbox.files import limits
from nntoolbox.files.matfiles import variable_names
from nntoolbox.values import StructArray

HEADER = b"MATLAB 5.0 MAT-file".ljust(116) + bytes(8) + b"\0\1IM"


@pytest.fixture
def path(tmp_path):
    return tmp_path / "work.mat"


def element(kind, data):
    return struct.pack("<II", kind, len(data)) + data + bytes(-len(data) % 8)


def matrix(kind, shape, name, *parts):
    """An array as MATLAB stores it, for what SciPy will not write."""
    start = element(6, struct.pack("<II", kind, 0)) + element(5, struct.pack("<2i", *shape))
    return element(14, start + element(1, name) + b"".join(parts))


def assert_same(found, expected):
    assert type(found) is type(expected)
    if isinstance(expected, np.ndarray | np.generic):
        assert (found.dtype, found.shape) == (expected.dtype, expected.shape)
        assert_array_equal(found, expected)
    elif isinstance(expected, Struct | dict):
        assert list(found) == list(expected)
        for name in expected:
            assert_same(found[name], expected[name])
    elif isinstance(expected, Cell | StructArray | list | tuple):
        assert getattr(found, "shape", None) == getattr(expected, "shape", None)
        for pair in zip(found, expected, strict=True):
            assert_same(*pair)
    else:
        assert repr(found) == repr(expected)


@pytest.mark.parametrize("version", ["v7", "v7.3"])
def test_every_plain_class(matio, path, version):
    cell = np.array([[1.0, "a"], ["温度", np.empty((0, 0))]], dtype=object)
    runs = np.array([[(1.0,), (2.0,)]], dtype=[("keys", object)])
    same = {
        "scalar": 2.5,
        "flag": True,
        "text": "Größe 温度 😀",
        "small": np.int8([[1, -2]]),
        "single": np.float32([[1.5]]),
        "waves": np.array([[1 + 2j, 3]]),
        "cube": np.arange(24.0).reshape(2, 3, 4),
        "nothing": np.empty((0, 3)),
    }
    others = {"rows": np.array(["ab ", "cde"]), "eye": scipy.sparse.eye(2).tocsc(), "bare": {}}
    matio.save_to_mat(path, same | others | {"cell": cell, "runs": runs}, version=version)
    found = load(path)
    for name, value in same.items():
        assert_same(found[name], value)
    assert_same(found.rows, np.array([list("ab "), list("cde")]))
    assert_same(found.eye, np.eye(2))
    assert_same(found.cell, Cell([1.0, "温度", "a", np.empty((0, 0))], (2, 2)))
    assert_same(found.runs, StructArray([Struct(keys=1.0), Struct(keys=2.0)]))


@pytest.mark.parametrize("version", ["v7", "v7.3"])
def test_objects_load_or_are_refused_by_name_and_can_be_saved_again(matio, path, version):
    table = pd.DataFrame({"x": [1.0, 2.0], "kind": pd.Categorical(["a", "b"])})
    words = np.array([["a", "温度"]], dtype=np.dtypes.StringDType())
    tree = matio.utils.matclass.MatlabOpaque({"depth": np.array([[3.0]])}, "ClassificationTree")
    matio.save_to_mat(path, {"table": table, "s": {"tree": tree, "words": words}}, version=version)
    for _ in range(2):
        found = load(path)
        assert found.table.to_dict("list") == table.to_dict("list")
        assert found.s.words.tolist() == words.tolist()
        assert found.s.tree.contents == {"depth": 3}
        with pytest.raises(NotSupportedError, match=r"s\.tree in work\.mat .* ClassificationTree"):
            found.s.tree.predict(1)
        save(path, found)


def test_storage_types_and_wide_characters_as_matlab_writes_them(path):
    whole = matrix(6, (1, 2), b"whole", element(2, bytes([200, 100])))
    text = matrix(4, (1, 2), b"text", element(4, "温é".encode("utf-16-le")))
    path.write_bytes(HEADER + whole + text)
    assert_same(load(path), Struct(whole=np.array([[200.0, 100]]), text="温é"))


def test_a_function_handle_keeps_its_text(path):
    scipy.io.savemat(path, {"f": {"function_handle": {"function": "sf%0@(x)x+1"}}})
    path.write_bytes(HEADER + matrix(16, (1, 1), b"f", path.read_bytes()[128:]))
    assert (load(path).f.kind, load(path).f.contents) == ("function_handle", "@(x)x+1")


def test_version_4(path):
    scipy.io.savemat(path, {"p": np.eye(2), "name": "old"}, format="4")
    assert_same(load(path), Struct(p=np.eye(2), name="old"))


NAMES = st.from_regex(r"[A-Za-z][a-z0-9_]{0,3}", fullmatch=True) | st.sampled_from(
    ["keys", "items"]
)
DTYPES = st.sampled_from(["f8", "f4", "i8", "u1", "?", "c16", "U1", "U3", "M8[s]"])
SHAPES = arrays.array_shapes(min_dims=0, max_dims=3, min_side=0, max_side=2)
LEAVES = st.one_of(
    st.none(),
    st.booleans(),
    st.integers(-(2**62), 2**62),
    st.floats(),
    st.text(),
    arrays.arrays(DTYPES.filter(lambda name: name != "U3"), SHAPES),
    st.lists(st.text("abc", min_size=2, max_size=3), min_size=1).map(np.array),
    st.lists(st.integers(1, 99)).map(IndexList),
    st.lists(st.integers(0, 9) | st.floats()),
    st.lists(st.lists(st.integers(-(2**62), 2**62), min_size=2, max_size=2)),
)
VALUES = st.recursive(
    LEAVES,
    lambda inner: st.one_of(
        *(st.lists(inner, max_size=3).map(kind) for kind in (list, tuple, Cell)),
        *(st.dictionaries(NAMES, inner, max_size=3).map(kind) for kind in (dict, Struct)),
        st.lists(inner, max_size=3).map(lambda v: StructArray([Struct(a=x) for x in v], None, "a")),
    ),
    max_leaves=6,
)


@given(st.dictionaries(NAMES, VALUES, max_size=4))
@example({"mixed": ["é0", np.complex64([[1j, 2]])], "none": np.empty((0, 0), "U1")})
def test_saving_and_loading_changes_nothing(path, variables):
    save(path, variables)
    assert_same(load(path), Struct(variables))


def test_other_programs_see_plain_values(path):
    save(path, epochs=300, p=[[1, 2], [3, 4]], names=["a", "bc"], s={"on": True})
    plain = scipy.io.loadmat(path, simplify_cells=True, mat_dtype=True)
    assert_same(plain["p"], np.array([[1.0, 2], [3, 4]]))
    assert (plain["epochs"], plain["names"].tolist(), plain["s"]) == (300, ["a", "bc"], {"on": 1})


def test_a_value_changed_elsewhere_is_not_forced_into_its_old_type(path):
    save(path, count=3, row=np.ones(2), nothing=None)
    notes = scipy.io.loadmat(path)["nntoolboxFormat"]
    changed = {"count": 2.5, "row": np.eye(2), "nothing": "text"}
    scipy.io.savemat(path, changed | {"nntoolboxFormat": notes})
    assert_same(load(path), Struct(changed))


def test_choosing_variables(path):
    save(path.with_suffix(""), net1=1, net2=2, path=3)
    assert variable_names(path) == ["net1", "net2", "path"]
    assert list(load(path, "net*")) == ["net1", "net2"]
    assert list(load(path, "path", "-regexp", "2$")) == ["net2", "path"]
    with pytest.warns(ToolboxWarning, match="no variable 'pth'.*'path'"):
        assert not load(path, "pth")


def test_appending_keeps_what_matlab_saved(matio, path):
    matio.save_to_mat(
        path,
        {"a": 1.0, "tree": matio.utils.matclass.MatlabOpaque({"n": 3.0}, "Tree")},
        version="v7",
    )
    save(path, "-append", b=2, a=[1, 2])
    save(path, "-append", b=2.0)
    assert_same(load(path, "a", "b"), Struct(a=[1, 2], b=2.0))
    assert matio.load_from_mat(path)["tree"].properties["n"] == 3


@pytest.mark.parametrize(
    ("variables", "message"),
    [
        ({"s": {"f": print}}, r"s\.f is of type builtin_function"),
        ({"s": {"two words": 1}}, "'two words' in s is not a name"),
        ({"_x": 1}, "'_x' is not a name"),
    ],
)
def test_a_refused_save_leaves_the_old_file(path, variables, message):
    save(path, old=1)
    with pytest.raises((TypeError, ValueError), match=message):
        save(path, variables)
    assert load(path) == {"old": 1}
    assert list(path.parent.iterdir()) == [path]


def test_a_later_format_asks_for_an_upgrade(path):
    scipy.io.savemat(path, {"nntoolboxFormat": {"version": 99.0}})
    with pytest.raises(NotSupportedError, match="has format 99"):
        load(path)


def test_one_damaged_variable_costs_no_other(path):
    good, bad = (matrix(6, (1, 1), name, element(t, b"\7")) for name, t in ((b"a", 2), (b"b", 99)))
    path.write_bytes(HEADER + bad + good)
    with pytest.warns(ToolboxWarning, match="b in .* is damaged"):
        assert load(path).a == 7


@pytest.mark.parametrize("version", ["v7", "v7.3"])
@pytest.mark.parametrize("length", [0, 60, 140, -9])
def test_truncated_files_are_named(matio, path, version, length):
    matio.save_to_mat(path, {"x": np.eye(9)}, version=version)
    path.write_bytes(path.read_bytes()[:length])
    with pytest.raises(ValueError, match=r"work\.mat is (empty|cut short)"):
        load(path)


@pytest.mark.parametrize("content", [b"<html>404</html>", bytes(999), b"# Created by Octave 7\n1"])
def test_foreign_files_are_named(path, content):
    path.write_bytes(content)
    with pytest.raises(ValueError, match=r"work\.mat is .*(not a MAT-file|Octave's)"):
        load(path)


def test_nesting_is_limited(path):
    inner = element(14, b"")
    for _ in range(2000):
        inner = matrix(1, (1, 1), b"deep", inner)
    path.write_bytes(HEADER + inner)
    with pytest.raises(limits.LimitError, match="more than 100 deep"):
        load(path)
    ring = []
    ring.append(ring)
    with pytest.raises(limits.LimitError, match="contains itself"):
        save(path, ring=ring)


def test_sizes_are_limited_before_anything_is_unpacked(path):
    start = matrix(6, (2**15, 2**14), b"x")[8:]
    packed = zlib.compress(struct.pack("<II", 14, 2**32 - 8) + start)
    for content in (struct.pack("<II", 15, len(packed)) + packed, matrix(1, (10**5, 10**5), b"c")):
        path.write_bytes(HEADER + content)
        with pytest.raises(limits.LimitError, match=r"work\.mat"):
            load(path)


def test_version_7_3_has_the_same_limits(matio, path):
    matio.save_to_mat(path, {"x": 1.0}, version="v7.3")
    h5py = pytest.importorskip("h5py")
    with h5py.File(path, "r+") as file:
        file.create_dataset("huge", (2**20, 2**20), "f8", chunks=(9, 9))
        ring = file.create_dataset("ring", (1, 1), h5py.ref_dtype)
        ring[0, 0] = ring.ref
        file.create_dataset("away", (1, 1), "f8", external=[(str(path), 0, 8)])
        for name, kind in (("huge", b"double"), ("ring", b"cell"), ("away", b"double")):
            file[name].attrs["MATLAB_class"] = np.bytes_(kind)
    for name in ("huge", "ring"):
        with pytest.raises(limits.LimitError):
            load(path, name)
    with pytest.warns(ToolboxWarning, match="refers to another file"):
        assert load(path, "x", "away").x == 1


def test_a_series_keeps_its_labels(tmp_path):
    pd = pytest.importorskip("pandas")
    series = pd.Series([1.5, 2.5], index=[7, 3], name="dose")
    save(tmp_path / "a.mat", series=series)
    pd.testing.assert_series_equal(load(tmp_path / "a.mat").series, series)
