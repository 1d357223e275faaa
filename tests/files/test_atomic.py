import os
from pathlib import Path

import pytest

from nntoolbox import load, save, xlswrite
from nntoolbox.files.atomic import check_writable, replacing, write_atomically


def test_an_interrupted_write_leaves_the_old_file_and_no_scratch(tmp_path):
    target = tmp_path / "a.txt"
    target.write_text("old")
    with pytest.raises(KeyboardInterrupt), replacing(target) as scratch:
        scratch.write_text("half")
        raise KeyboardInterrupt
    assert target.read_text() == "old"
    assert list(tmp_path.iterdir()) == [target]


@pytest.mark.skipif(os.name == "nt", reason="Windows has other permissions and links")
def test_permissions_and_links_are_kept(tmp_path):
    target, link = tmp_path / "a.txt", tmp_path / "link.txt"
    target.touch(0o600)
    link.symlink_to(target)
    write_atomically(link, "new")
    assert link.is_symlink()
    assert (target.read_text(), target.stat().st_mode & 0o777) == ("new", 0o600)


def test_a_missing_folder_is_named(tmp_path):
    with pytest.raises(FileNotFoundError, match=r"no folder .*results"):
        write_atomically(tmp_path / "results" / "a.txt", "x")


def refuse(*arguments, **options):
    raise PermissionError(13, "Permission denied")


def test_a_read_only_folder_is_told_from_an_open_file(tmp_path, monkeypatch):
    check_writable(tmp_path / "a.txt")
    monkeypatch.setattr(os, "replace", refuse)
    with pytest.raises(PermissionError, match="open in another program"):
        write_atomically(tmp_path / "a.txt", "x")
    assert not list(tmp_path.iterdir())
    monkeypatch.setattr(Path, "touch", refuse)
    with pytest.raises(PermissionError, match="takes no new files"):
        check_writable(tmp_path / "a.txt")


@pytest.mark.parametrize("use", [load, lambda path: save(path, x=1)])
def test_backslashes_that_python_has_read_as_escapes(use):
    with pytest.raises(FileNotFoundError, match="put r before the quote"):
        use("absent\new/table.mat")


@pytest.mark.parametrize("write", [save, xlswrite])
def test_the_name_comes_first(write):
    with pytest.raises(TypeError, match="name comes first"):
        write([[1, 2]], "data")
