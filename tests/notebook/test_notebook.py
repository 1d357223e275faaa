"""One notebook, executed in a real kernel. Each test looks at what one of its cells rendered."""

import base64
import io
import os
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest
from PIL import Image

import nntoolbox

nbclient = pytest.importorskip("nbclient")
nbformat = pytest.importorskip("nbformat")

CELLS = {
    "start": """%load_ext nntoolbox
import numpy as np, pandas as pd, nntoolbox as nn
p = np.linspace(0, 6, 40)
t = np.sin(p)
nn.use_engine("numpy")""",
    "train": """%%matlab -i p,t -o net tr
net = fitnet(5);
net.name = 'a <b> c';
[net, tr] = train(net, p, t);
y = net(p);
p(1) = 99;
plot(t); figure; bar(1:3);""",
    "network": "net",
    "record": "tr",
    "edit": "net.b[2] += 1\nprint(p[0], nn.newff([[0, 1]], [2, 1]).trainParam.epochs)",
    "back": "%%matlab -i net\np(1) = 0; fprintf('%d', all(net(p) > y))",
    "define": "%%matlab\nfunction y = half(x)\ny = x / 2;\nend\nfunction bad\nerror('no');\nend",
    "call": "%matlab c = {half(8)}; disp(c{1})",
    "error": "%%matlab\nkept = 7;\nz = [1 2] * [3 4];",
    "error in function": "%%matlab\nbad",
    "syntax": "%%matlab\n\nx = (1;",
    "undefined": "%%matlab\ndisp(kept)\nx = inputs';",
    "no input": "%%matlab -i tt\n1;",
    "no output": "%%matlab -o kep\n1;",
    "open": "%%matlab -o T\nf = fopen('log.txt', 'w'); T = table([1; 2], {'a'; 'b'});",
    "write": "%%matlab\nfprintf(f, 'still open');",
    "read": "print(open('log.txt').read(), type(T).__name__, T.shape)",
    "seed": "%%matlab --release 4\nfprintf('%.4f', rand)",
    "long": """%%matlab
net = newff([0 6], [5 1], {'tansig', 'purelin'}, 'traingd');
net.trainParam.epochs = Inf; net.trainParam.time = 1.2; net.trainParam.show = 1e9;
net = train(net, p, t);""",
    "command": """open("a.m", "w").write("plot(1:3)")
import sys
!"{sys.executable}" -m nntoolbox run a.m""",
}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("notebook")


def executed_cells(notebook, folder):
    environment = {name: value for name, value in os.environ.items() if name != "MPLBACKEND"}
    environment["PYTHONPATH"] = str(Path(nntoolbox.__file__).parent.parent)
    environment["PATH"] = os.pathsep.join([os.path.dirname(sys.executable), os.environ["PATH"]])
    client = nbclient.NotebookClient(notebook, allow_errors=True)
    return client.execute(cwd=folder, env=environment).cells


@pytest.fixture(scope="module")
def outputs(folder):
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, CELLS.values())))
    cells = executed_cells(notebook, folder)
    return {name: cell.outputs for name, cell in zip(CELLS, cells, strict=True)}


def printed(outputs):
    return "".join(each.text for each in outputs if each.get("name") == "stdout").strip()


def shown(outputs, kind):
    return [each.data[kind] for each in outputs if kind in each.get("data", ())]


def error(outputs):
    (found,) = (each for each in outputs if each.output_type == "error")
    return "\n".join(found.traceback)


def test_figures_are_inline_and_shown_once(outputs):
    pictures = [base64.b64decode(each) for each in shown(outputs["train"], "image/png")]
    assert [Image.open(io.BytesIO(each)).size for each in pictures] == [(640, 480)] * 2
    assert not shown(outputs["back"], "image/png")


def test_networks_and_records_are_tables(outputs):
    def texts(cell):
        return list(ElementTree.fromstring(*shown(outputs[cell], "text/html")).itertext())

    assert texts("network")[0].startswith("a <b> c") and "layers[2]" in texts("network")
    assert "Training record of trainlm" in texts("record")[0] and "stop" in texts("record")


def test_variables_are_copied_both_ways_and_the_workspace_lasts(outputs):
    assert printed(outputs["edit"]) == "0.0 100"  # Python keeps its array and its release
    assert printed(outputs["back"]) == "1"
    assert printed(outputs["read"]) == "still open DataFrame (2, 2)"


def test_a_cell_defines_functions_for_later_ones(outputs):
    assert (outputs["define"], printed(outputs["call"])) == ([], "4")


def test_errors_point_at_the_cells_line(outputs):
    assert error(outputs["error"]).startswith("Cell In[9], line 3: ")
    assert error(outputs["error"]).endswith("\n    z = [1 2] * [3 4];")
    assert "Cell In[7], function bad, line 6: no" in error(outputs["error in function"])
    assert error(outputs["syntax"]).startswith("Cell In[11], line 3: ")


def test_a_missing_variable_is_explained(outputs):
    assert printed(outputs["undefined"]) == "7"  # from the cell that failed
    assert "%%matlab -i inputs" in error(outputs["undefined"])
    assert "Python has no variable 'tt'" in str(outputs["no input"])
    assert "Did you mean 'kept'" in str(outputs["no output"]).replace("\\", "")


def test_a_cell_can_choose_the_release(outputs):
    assert printed(outputs["seed"]) == "0.9501"


def test_only_a_long_training_shows_its_curve(outputs):
    (picture,) = shown(outputs["long"], "image/svg+xml")
    last_epoch = printed(outputs["long"]).splitlines()[-2].split("Epoch ")[1].split("/")[0]
    assert f"at epoch {last_epoch}<" in picture
    lines = ElementTree.fromstring(picture).findall("{*}polyline")
    assert 200 < len(lines[-1].get("points").split()) < 700
    assert not shown(outputs["train"], "image/svg+xml")


def test_the_command_saves_its_figures(outputs, folder):
    assert [path.name for path in folder.glob("*.png")] == ["a_figure1.png"]


def test_each_lab_of_the_course_learns_its_task_and_draws_one_picture(tmp_path):
    course = nbformat.read(Path(__file__).parents[2] / "matlab_examples/course.ipynb", 4)
    _, *labs = (cell.outputs for cell in executed_cells(course, tmp_path) if "outputs" in cell)
    assert [len(shown(lab, "image/png")) for lab in labs] == [1] * 8
    assert not [each for lab in labs for each in lab if each.output_type == "error"]
    results = [printed(lab).rpartition(": ")[2] for lab in labs]
    perceptron, adaline, fit, radial, som, hopfield, elman, narx = results
    assert (perceptron, adaline, radial, som, hopfield) == (
        "0",
        "[[ 0.8 -0.6  0.2]]",
        "4",
        "40",
        "0",
    )
    assert float(fit) < 0.02 and float(elman) < 0.05 and float(narx) < 0.5
