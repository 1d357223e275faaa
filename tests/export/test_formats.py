"""What all formats share: names, headers, refusals, and the files that they replace."""

import numpy as np
import openpyxl
import pytest

import nntoolbox as nn
from nntoolbox import export
from nntoolbox.engine.functions.transfers import TRANSFERS

WRITERS = {
    "model.py": export.genFunction,
    "model.m": export.to_matlab,
    "model.c": export.to_c,
    "model.tex": export.to_latex,
    "model.xlsx": export.to_excel,
    "model.onnx": export.to_onnx,
}
P = np.array([[1.0, 2, 3, 5], [0, 4, 1, 2]])
AWKWARD = ['=1+1 */ """ \\', "a\nexit(3); %} ??/\r#$&_^~{"]


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_names_never_become_code(outputs_of):
    net = nn.newff(P, P[:1], 2)
    net.name, net.userdata.inputNames = AWKWARD[1], nn.Cell(AWKWARD)
    np.testing.assert_allclose(outputs_of([(net, P)])[0], net(P))


def test_the_workbook_has_its_names_as_text_and_rows_that_wait():
    export.to_excel(nn.newff(P, P[:1], 2), "model", input_names=AWKWARD, output_names="=A1")
    sheet = openpyxl.load_workbook("model.xlsx").worksheets[0]
    assert [cell.data_type for cell in sheet[1]] == ["s"] * 3
    assert (sheet["A1"].value, sheet["C1"].value) == (AWKWARD[0], "=A1")
    assert [cell.value for cell in sheet[2][:2]] == [3, 2]
    assert (sheet["A201"].value, sheet["C201"].data_type) == (None, "f")


def test_latex_has_the_numbers_and_can_be_typeset(tmp_path, typeset):
    gaps = np.array([[1, np.nan, 3, 4], [7, 7, 7, 7]])
    nets = [nn.newff(gaps, gaps, [9, 2], [], [], [], [], [], ["fixunknowns", "removeconstantrows"])]
    for net in [*nets, nn.newgrnn(P, P), nn.newpnn(P, np.eye(4))]:
        export.to_latex(net, "model.tex", 5, input_names=AWKWARD)
        assert f"${net.b[1][0, 0]:.5g}$" in (tmp_path / "model.tex").read_text()
        typeset("model.tex")


def test_latex_has_a_formula_for_every_transfer_function(tmp_path):
    formulas = set()
    for transfer in TRANSFERS:
        net = nn.newff([[-1, 1]], [2], [transfer])
        net.IW[1, 1], net.b[1] = [[1], [2]], [[3], [4]]
        export.to_latex(net, "model.tex")
        lines = (tmp_path / "model.tex").read_text().splitlines()
        formulas.add(tuple(line for line in lines if "&=" in line))
    assert len(formulas) == len(TRANSFERS)


@pytest.mark.parametrize("name", WRITERS)
def test_only_an_earlier_export_is_replaced(name, tmp_path):
    net = nn.newff(P, P, 2)
    (tmp_path / name).write_text("my own work")
    with pytest.raises(FileExistsError, match="not an earlier export"):
        WRITERS[name](net, name)
    assert (tmp_path / name).read_text() == "my own work"
    WRITERS[name](net, name, force=True)
    WRITERS[name](net, name)


@pytest.mark.parametrize("name", list(WRITERS)[1:])
def test_delays_are_refused_by_name(name, tmp_path):
    with pytest.raises(nn.NotSupportedError, match="with delays is not supported"):
        WRITERS[name](nn.newelm([[0, 1]], [2, 1]), name)
    assert not list(tmp_path.iterdir())


def test_the_header_says_just_what_is_inside(tmp_path):
    export.to_c(nn.newff(nn.minmax(P), [2, 2]), "plain")
    text = (tmp_path / "plain.c").read_text()
    assert "inputs are not scaled" in text and "outputs are not scaled" in text
    export.to_c(nn.newff(P, P, 2), "scaled", scaling=(nn.prestd(P), None))
    text = (tmp_path / "scaled.c").read_text()
    assert "through the script's prestd, then the network's mapminmax." in text
    assert "back through the network's mapminmax." in text


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda net: export.to_c(net, "exp.c"), "'net_exp.c'"),
        (lambda net: export.to_matlab(net, "my net.m"), "'my_net.m'"),
        (lambda net: export.to_c(net, "a.c", input_names=["one"]), "2 inputs, but"),
        (lambda net: export.to_c(net, "a.c", scaling=(nn.mapstd(P[0]), None)), "must give 2 rows"),
        (
            lambda net: export.to_c(net, "a.c", scaling=((P[:, 0], P[:, 1]), None)),
            '"premnmx", minp',
        ),
    ],
)
def test_slips_are_named(call, message):
    with pytest.raises((ValueError, TypeError), match=message):
        call(nn.newff(P, P, 2))
