"""Writes reach the disk at once, and touch no file but the one that is named."""

import io
import os
import stat
import sys
from pathlib import Path

import pytest

from nntoolbox.cli import main
from nntoolbox.matlab.library.io.diary import diary
from nntoolbox.matlab.library.io.streams import fclose, fopen, fprintf
from nntoolbox.matlab.scripts import ScriptFailure, run_text


@pytest.fixture
def lower_case_file():
    Path("data.csv").write_text("1\n")
    if Path("DATA.csv").exists():
        pytest.skip("this file system ignores case")
    return Path("data.csv")


def test_what_is_printed_is_on_disk_before_the_file_is_closed():
    number, _ = fopen("log.txt", "w")
    fprintf(number, r"run %d\n", 1.0)
    assert Path("log.txt").read_text() == "run 1\n"
    fclose(number)


def test_a_file_can_be_changed_in_place_and_read_while_it_is_open():
    found = run_text(
        "f = fopen('a', 'w+'); fprintf(f, 'abc'); frewind(f); fwrite(f, 'X'); b = fread(f, 1);"
        "g = fopen('a', 'a+'); fprintf(g, 'd'); frewind(g); s = fgetl(g); fprintf(g, 'e');"
        "frewind(g); t = fgetl(g); fclose('all');"
    )
    assert (found["b"], found["s"], found["t"]) == (98, "Xbcd", "Xbcde")


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="this system has no named pipes")
@pytest.mark.parametrize(
    ("code", "start"),
    [
        ("f = fopen('sink.x', 'w'); fprintf(f, 'hello'); fclose(f);", b"hello"),
        ("csvwrite('sink.x', 7)", b"7\n"),
        ("a = 1; save sink.x a", b"MATLAB"),
        ("csvwrite('a', 7); copyfile a sink.x", b"7\n"),
    ],
)
def test_a_pipe_is_written_to_and_not_replaced(code, start):
    os.mkfifo("sink.x")
    reader = os.open("sink.x", os.O_RDONLY | os.O_NONBLOCK)
    try:
        run_text(code)
        assert os.read(reader, 1000).startswith(start)
    finally:
        os.close(reader)
    assert stat.S_ISFIFO(os.stat("sink.x").st_mode)


@pytest.mark.filterwarnings("ignore:delete")
@pytest.mark.parametrize(
    "code",
    [
        "csvwrite('Data.csv', 2)",
        "dlmwrite('Data.csv', 2, '-append'); assert(sum(load('Data.csv')) == 3)",
        "writematrix(2, 'Data.csv')",
        "f = fopen('Data.csv', 'w'); fclose(f);",
        "f = fopen('Data.csv', 'r+'); fprintf(f, '2'); fclose(f);",
        "a = 2; save Data.csv a -ascii",
        "csvwrite('b', 2); movefile b Data.csv",
        "csvwrite('b', 2); copyfile b Data.csv",
        "ok = movefile('Data.csv', 'b'); assert(~ok)",
        "delete Data.csv",
        "csvwrite('Dates.csv', 2); delete Dat*.csv; assert(~isfile('Dates.csv'))",
    ],
)
def test_a_file_in_another_letter_case_is_left_alone(code, lower_case_file, capsys):
    run_text(code)
    assert lower_case_file.read_text() == "1\n"
    assert "letter case" in capsys.readouterr().err


def test_a_folder_in_another_letter_case_is_not_removed(lower_case_file):
    Path("results").mkdir()
    with pytest.raises(ScriptFailure):
        run_text("rmdir('Results', 's')")
    assert Path("results").is_dir()


def test_genfunction_replaces_only_its_own_file(capsys):
    for suffix in (".py", ".m"):
        Path("model" + suffix).write_text("% my own code")
    make = "net = configure(fitnet(2), 1:5, 1:5); genFunction(net, '{0}'); y = {0}(1) - net(1);"
    assert run_text(make.format("model"))["y"] == 0
    assert Path("model.py").read_text() == Path("model.m").read_text() == "% my own code"
    assert "model.m" in capsys.readouterr().err
    run_text(make.format("other"))
    first = Path("other.m").read_text()
    run_text("rand; " + make.format("other"))
    assert Path("other.m").read_text() != first


@pytest.mark.parametrize(
    "code", ["print -dpdf -append a", "exportgraphics(gcf, 'a.pdf', 'Append', true)"]
)
def test_appending_a_page_never_replaces_the_others(code):
    Path("a.pdf").write_text("earlier pages")
    assert main(["run", "-e", f"plot(1:2); {code}"]) == 1
    assert Path("a.pdf").read_text() == "earlier pages"


def test_a_generated_function_gives_the_delay_states_too():
    code = "net = configure(fitnet(2), 1:5, 1:5); genFunction(net, 'f'); [y, xf, af] = f({1, 2});"
    assert run_text(code)["y"].shape == (1, 2)


def test_a_diary_leaves_a_notebook_in_charge_of_its_output(monkeypatch):
    screen = io.StringIO()
    screen.set_parent = print
    monkeypatch.setattr(sys, "stdout", screen)
    diary("log.txt")
    assert sys.stdout is not screen and sys.stdout.set_parent is print


@pytest.mark.parametrize(
    "code",
    ["dlmwrite('a.csv', [3 4], '-append')", "writematrix([3 4], 'a.csv', 'WriteMode', 'append')"],
)
def test_appended_rows_begin_on_a_line_of_their_own(code):
    Path("a.csv").write_text("1,2")
    run_text(code)
    assert Path("a.csv").read_text() == "1,2\n3,4\n"


@pytest.mark.parametrize("code", ["csvwrite('a.mat', [1 2i])", "writematrix(1, 'a.mat')"])
def test_what_a_text_file_cannot_hold_is_refused(code):
    Path("a.mat").write_text("old")
    with pytest.raises(ScriptFailure, match="save"):
        run_text(code)
    assert Path("a.mat").read_text() == "old"


def test_files_moved_to_a_new_folder_do_not_replace_each_other():
    run_text("csvwrite('a', 1); csvwrite('b', 2); movefile('a', 'out/'); movefile('b', 'out/');")
    assert sorted(os.listdir("out")) == ["a", "b"]
