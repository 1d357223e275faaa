"""``nntoolbox compare``"""

import csv
from pathlib import Path

import numpy as np
import pytest

import nntoolbox as nn
from nntoolbox.cli import main

QUICK = ["--trainers", "trainlm,trainrp", "--hidden", "2", "--starts", "2", "--epochs", "15"]
HEADER = ["Width", "Soil", "Height", "Kind"]
ROWS = [
    [k / 4, ("clay", "sand")[k % 2], 100 + k * k + 50 * (k % 2), ("birch", "alder", "oak")[k // 10]]
    for k in range(30)
]


@pytest.fixture(autouse=True)
def trees(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_rows("trees.csv", [HEADER, *ROWS])


def write_rows(name, rows, delimiter=","):
    Path(name).write_text("\n".join(delimiter.join(map(str, row)) for row in rows))


def errors_of(file, *options):
    assert main(["compare", file, *QUICK, *options, "--csv", "runs.csv"]) == 0
    rows = csv.DictReader(Path("runs.csv").read_text().splitlines())
    return [(row["perf"], row["tperf"], row["misclassified"]) for row in rows]


def test_a_column_is_fitted_in_its_own_units(capsys):
    options = ["--target", "height", "--ignore", "Kind", "--save", "best.mat", "--plot", "a.png"]
    assert len(errors_of("trees.csv", *options)) == 4
    out, err = capsys.readouterr()
    assert "30 samples: fitting Height, from Width, Soil." in err
    assert "test mse" in out and "misclassified" not in out
    assert nn.sim(nn.load("best.mat").net, [5, 1, 0]) == pytest.approx(500, rel=0.05)
    assert Path("a.png").read_bytes().startswith(b"\x89PNG")


def test_labels_in_the_last_column_are_classes(capsys):
    errors_of("trees.csv", "--save", "best.mat")
    clear_cases = np.transpose([[1, 1, 0, 116], [3.5, 1, 0, 296], [6.5, 1, 0, 776]])
    assert list(nn.vec2ind(nn.sim(nn.load("best.mat").net, clear_cases))) == [2, 1, 3]
    out, err = capsys.readouterr()
    assert "'alder' (10), 'birch' (10), 'oak' (10)" in err
    assert "3 classes of Kind" in err and "test misclassified" in out


def test_the_table_gives_the_same_result_however_it_is_saved(capsys):
    clean = errors_of("trees.csv")
    untidy = [
        [str(width).replace(".", ","), soil, height, kind.title() + ". " if height % 2 else kind]
        for width, soil, height, kind in ROWS
    ]
    write_rows("untidy.csv", [["Survey"], [], HEADER, *untidy, ["1,5", "clay", "", "oak"]], ";")
    assert errors_of("untidy.csv") == clean
    assert "most of them in 'Height', are left out: 34." in capsys.readouterr().err
    nn.xlswrite("trees.xlsx", [HEADER, *ROWS], "2024")
    assert errors_of("trees.xlsx", "--sheet", "2024") == clean
    codes = {"alder": 1, "birch": 2, "oak": 3}
    write_rows("coded.csv", [[*row[:3], codes[row[3]]] for row in ROWS])
    assert errors_of("coded.csv", "--target", "4", "--classes") == clean


@pytest.mark.parametrize("folds", [[], ["--folds", "3"]])
def test_the_saved_run_is_chosen_by_validation_and_named(folds, capsys):
    errors_of("trees.csv", "--target", "Height", *folds, "--save", "best.mat")
    rows = list(csv.DictReader(Path("runs.csv").read_text().splitlines()))
    out, net = capsys.readouterr().out, nn.load("best.mat").net
    assert len(rows) == (12 if folds else 4) and "test RMSE" in out and "test R2" in out
    rivals = [row for row in rows if not folds or row["trainer"] == net.trainFcn]
    best, data = min(rivals, key=lambda row: float(row["vperf"])), net.userdata
    fold = f"fold {best['fold']}, " if folds else ""
    name = f"{best['trainer']}, hidden size 2, {fold}start {best['start']}:"
    assert name in out and data.run.startswith(name)
    assert list(data.inputNames)[:4] == ["Width", "Soil = clay", "Soil = sand", "Kind = alder"]
    assert list(data.outputNames) == ["Height"]


def test_classes_keep_their_names_as_they_were_typed(capsys):
    write_rows("typed.csv", [HEADER, *([*row[:3], row[3].title()] for row in ROWS)])
    errors_of("typed.csv", "--save", "best.mat", "--validation", "0")
    assert list(nn.load("best.mat").net.userdata.classNames) == ["Alder", "Birch", "Oak"]
    assert "may be overfitted" in capsys.readouterr().out


def test_a_network_that_diverged_is_not_saved(capsys):
    options = ["--target", "Height", "--trainers", "traingd", "--starts", "2", "--save", "best.mat"]
    assert main(["compare", "trees.csv", *options]) == 1
    assert "every run diverged" in capsys.readouterr().err and not Path("best.mat").exists()


@pytest.mark.parametrize("first", [0, 1])
def test_numbers_that_look_like_classes_or_row_numbers_get_a_hint(first, capsys):
    write_rows("coded.csv", [["id", "x", "y"], *([k + first, np.sin(k), k % 3] for k in range(30))])
    errors_of("coded.csv")
    err = capsys.readouterr().err
    assert "add --classes" in err and "'id' counts the rows" in err


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--target", "Hieght"], "Did you mean 'Height'?"),
        (["--target", "Kind,Height"], "one target column"),
        (["--target", "Height", "--inputs", "Height"], "both an input and a target"),
        (["--target", "Height", "--classes"], "too many for classes"),
        (["--ignore", "1,2,3"], "No column is left"),
        (["--csv", "trees.csv"], "holds the data"),
        (["--csv", "absent/runs.csv"], "no folder absent"),
        (["--plot", "curves.docx"], "must end in .png"),
        (["--set", "mu=-1"], "mu must be"),
    ],
)
def test_mistakes_are_named_and_nothing_is_lost(options, message, capsys):
    before = Path("trees.csv").read_text()
    assert main(["compare", "trees.csv", *QUICK, *options]) == 1
    assert message in capsys.readouterr().err
    assert Path("trees.csv").read_text() == before


def test_a_column_of_remarks_does_not_discard_the_samples(capsys):
    clean = errors_of("trees.csv")
    rows = [[*row, "Checked" if k % 4 == 0 else ""] for k, row in enumerate(ROWS)]
    write_rows("remarks.csv", [[*HEADER, "Remark"], *rows])
    assert main(["compare", "remarks.csv", *QUICK, "--target", "Kind"]) != 0
    assert "'Remark' is empty in 22 of 30 rows" in capsys.readouterr().err
    assert errors_of("remarks.csv", "--target", "Kind", "--ignore", "Remark") == clean
    errors_of("remarks.csv", "--target", "Kind", "--inputs", "Width", "Remark")
    assert "'Checked' (8)" in capsys.readouterr().err


def test_show_names_the_rows_of_the_saved_network(capsys):
    errors_of("trees.csv", "--save", "best.mat")
    assert main(["show", "best.mat"]) == 0
    out = capsys.readouterr().out
    assert "input 3: Soil = sand" in out and "output 1: Kind = alder" in out
