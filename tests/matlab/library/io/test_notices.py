"""What is said about files that are read."""

import pytest

from nntoolbox.matlab.scripts import run_text


def test_headings_that_the_options_preserve_are_not_said_to_change(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "t.csv").write_text("a b,c\n1,2\n")
    found = run_text(
        "o = detectImportOptions('t.csv'); valid = o.VariableNames{1};"
        "o.VariableNamingRule = 'preserve'; T = readtable('t.csv', o); x = T.('a b');"
        "o = detectImportOptions('t.csv', 'VariableNamingRule', 'preserve');"
        "kept = o.VariableNames{1};"
    )
    assert (found["valid"], found["x"], found["kept"]) == ("aB", 1, "a b")
    assert "valid names" not in capsys.readouterr().err


def test_a_missing_sample_file_is_said_to_be_matlabs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(Exception, match="MATLAB comes with a sample file"):
        run_text("load carbig")
