from pathlib import Path

import pytest

from nntoolbox.cli import main

SAMPLE = str(Path(__file__).parents[1] / "files" / "samples" / "format1.mat")


def test_variables_networks_and_records_are_described(capsys):
    assert main(["show", SAMPLE]) == 0
    text = capsys.readouterr().out
    for expected in ("[2x20 float64]", "training record", "\nclassic:\n", "traingdx", "\ntr:\n"):
        assert expected in text


def test_only_the_named_variables(capsys):
    assert main(["show", SAMPLE, "p"]) == 0
    assert capsys.readouterr().out == "p  [2x20 float64]\n"


def test_other_kinds_say_what_is_not_supported(shared, capsys):
    assert main(["show", str(shared("matfiles/v7_elman.mat"))]) == 0
    assert "delay" in capsys.readouterr().out


def test_a_bad_file_is_one_line_and_a_failure(tmp_path, capsys):
    (tmp_path / "net.mat").write_text("<html>")
    assert main(["show", str(tmp_path / "net.mat")]) == 1
    captured = capsys.readouterr()
    assert (captured.out, captured.err.count("\n")) == ("", 1)
    assert "net.mat is not a MAT-file" in captured.err


def test_only_the_file_is_required(capsys):
    with pytest.raises(SystemExit, match="2"):
        main(["show"])
    assert capsys.readouterr().err.endswith("required: file\n")
