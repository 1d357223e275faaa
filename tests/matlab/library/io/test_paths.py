import os
from pathlib import Path

import pytest

from nntoolbox.matlab.core.session import session
from nntoolbox.matlab.library.io.paths import file_to_read, file_to_write, find_file

no_such_drive = pytest.mark.skipif(os.path.exists("Q:\\"), reason="this computer has a drive Q")


def make(name, text="1"):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(text)


@pytest.mark.parametrize("name", ["data/a.txt", r"Data\A.TXT", r".\data\a.txt", "data//a"])
def test_slashes_case_and_suffix_do_not_matter(name):
    make("data/a.txt", "found")
    assert file_to_read(name, [".txt"]).read_text() == "found"


def test_names_that_differ_only_in_case_are_not_guessed_between():
    make("a.txt", "small")
    make("A.txt", "capital")
    if len(os.listdir()) == 1:
        pytest.skip("this file system ignores case")
    assert file_to_read("A.txt").read_text() == "capital"
    with pytest.raises(FileNotFoundError, match="letter case"):
        file_to_read("a.TXT")


@no_such_drive
def test_an_absolute_path_finds_its_longest_tail_and_says_so_once(capsys):
    make("1.txt", "beside")
    make("test/1.txt", "below")
    for _ in range(2):
        assert file_to_read(r"Q:\thesis\Test\1.txt").read_text() == "below"
    assert capsys.readouterr().err.count("beside the script") == 1
    assert file_to_read(r"Q:\thesis\1.txt").read_text() == "beside"


def test_the_search_path_is_searched(script_folder):
    make("lib/a.txt")
    assert find_file("a.txt") is None
    session.search_path.append(script_folder / "lib")
    assert find_file("a.txt") is not None


def test_a_missing_file_suggests_a_neighbour():
    make("train.csv")
    with pytest.raises(FileNotFoundError, match=r"Did you mean 'train\.csv'"):
        file_to_read("trian.csv")


@no_such_drive
def test_a_redirected_output_never_replaces_another_file():
    make("data.txt")
    with pytest.raises(FileNotFoundError, match="would replace"):
        file_to_write(r"Q:\results\data.txt")
    file_to_write(r"Q:\results\new.txt").write_text("first")
    assert file_to_write(r"Q:\results\new.txt").read_text() == "first"
