import datetime
import os
import tempfile
from pathlib import Path

import numpy as np
import pytest

from nntoolbox.matlab.library.io.folders import delete
from nntoolbox.matlab.library.io.importing import importdata
from nntoolbox.matlab.library.io.readtable import readtable
from nntoolbox.matlab.library.io.records import textread, textscan
from nntoolbox.matlab.scripts import Script, ScriptFailure, run_text
from nntoolbox.messages import ToolboxWarning


def test_a_file_left_open_is_written_even_if_the_script_fails():
    with pytest.raises(ScriptFailure):
        run_text("f = fopen('log.txt', 'w'); fprintf(f, 'so far'); error('stop');")
    assert Path("log.txt").read_text() == "so far"


def test_a_file_opened_again_keeps_its_last_content():
    run_text("for k = 1:3, f = fopen('log.txt', 'w'); fprintf(f, '%d', k); end")
    assert Path("log.txt").read_text() == "3"


def test_a_silent_run_changes_nothing_on_disk():
    Path("keep.txt").write_text("kept")
    Path("main.m").write_text(
        "f = fopen('keep.txt', 'w'); fprintf(f, 'x'); fclose(f); csvwrite('a.csv', 1);"
        "xlswrite('b.xlsx', 1); writetable(table(1), 'c.xlsx'); imwrite(1, 'd.png'); mkdir('e');"
        "copyfile('keep.txt', 'f.txt'); movefile('keep.txt', 'g.txt'); delete('keep.txt');"
    )
    Script("main.m").run(silent=True)
    assert sorted(os.listdir()) == ["keep.txt", "main.m"]
    assert Path("keep.txt").read_text() == "kept"


def test_a_silent_run_does_not_write_what_it_never_reads(monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", "absent")
    code = "a = 1; save a; xlswrite('b.xlsx', a); f = 3; csvwrite('d', a);"
    assert Script("main.m", text=code).run(silent=True)["f"] == 3


def contents():
    return {path: path.is_file() and path.read_bytes() for path in Path().rglob("*")}


@pytest.mark.parametrize(
    "code",
    [
        "csvwrite('old.csv', 7); x = csvread('OLD.csv');",
        "csvwrite('New.csv', 1); csvwrite('new.csv', 7); x = csvread('new.csv');",
        "dlmwrite('OLD.csv', 6, '-append'); x = sum(load('OLD.csv'));",
        "dlmwrite('old.csv', 6, '-append'); x = sum(load('old.csv'));",
        "a = [7 0]; xlswrite('new.xlsx', a); a(1) = 0; x = sum(xlsread('new'));",
        "writetable(table(7), 'new.xlsx'); x = readmatrix('new.xlsx');",
        "b = [6 0]; save old b -append; b(1) = 0; clear; load old; x = a + b(1);",
        "s.a = 7; save new s; s.a = 0; load new; x = s.a;",
        "a = 7; save new.txt a -ascii; x = load('new.txt');",
        "imwrite(uint8(7), 'new.png'); x = double(imread('new.png'));",
        "f = fopen('old.csv', 'a'); fprintf(f, '6'); x = sum(csvread('old.csv'));",
        "delete old.csv; dlmwrite('old.csv', 7, '-append'); x = csvread('old.csv');",
        "delete *.csv; x = 7 + exist('old.csv', 'file');",
        "csvwrite('new.csv', 1); d = dir('*.csv'); x = 3 + sum([d.bytes]);",
        "mkdir new; cd new; csvwrite('a', 6); x = load('../new/a') + load('../old.csv');",
        "csvwrite('in/b', 6); movefile in out; x = load('out/a') + load('out/b') + exist('in');",
        "copyfile('old.csv', 'in'); csvwrite('old.csv', 6); x = load('in/old.csv') + 6;",
        "rmdir('in', 's'); mkdir in; x = 5 + numel(dir('in'));",
    ],
)
def test_a_silent_run_reads_back_its_own_changes(code, monkeypatch, tmp_path_factory):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path_factory.mktemp("scratch")))
    run_text("a = 1; save old a; csvwrite('old.csv', a); mkdir in; csvwrite('in/a', a);")
    script, before = Script("main.m", text=code), contents()
    assert script.run(silent=True)["x"] == script.run(silent=True)["x"] == 7
    assert contents() == before and not os.listdir(tempfile.gettempdir())
    assert script.run()["x"] == 7


@pytest.mark.parametrize("code", ["rmdir('.', 's')", "rmdir('', 's')", "rmdir('..', 's')"])
def test_rmdir_spares_the_working_directory(code, monkeypatch):
    Path("outer/inner").mkdir(parents=True)
    monkeypatch.chdir("outer/inner")
    Path("keep.txt").write_text("kept")
    with pytest.raises(ScriptFailure, match="working directory"):
        run_text(code)
    assert Path("keep.txt").exists()


def test_delete_does_not_follow_a_missing_folder_to_the_script():
    Path("keep.txt").write_text("kept")
    with pytest.warns(ToolboxWarning, match="no file"):
        delete(r"Q:\no such folder\keep.txt")
    assert Path("keep.txt").exists()


def test_lines_are_decoded_and_lose_their_carriage_returns():
    heading = "日期,最高温度,最低温度,平均湿度,这是温室的每日记录"
    Path("a.txt").write_bytes(f"{heading}\r\n1,2\r\n".encode("gbk"))
    found = run_text("f = fopen('a.txt'); a = fgetl(f); b = fgetl(f); fclose(f);")
    assert (found["a"], found["b"]) == (heading, "1,2")


def test_textscan_warns_where_it_stops_early():
    with pytest.warns(ToolboxWarning, match="line 2 does not fit"):
        columns, _ = textscan("1 2\n3 x\n", "%f%f")
    assert [column.ravel().tolist() for column in columns] == [[1, 3], [2]]


def test_textread_names_the_line_that_does_not_fit():
    Path("a.txt").write_text("a,b\n1,2\n")
    with pytest.raises(Exception, match=r"line 1 does not fit.*HeaderLines"):
        textread("a.txt", "%f%f", "delimiter", ",", nargout=2)


@pytest.mark.parametrize(
    "text",
    [
        "flow,head\n1.5,20\n2.5,21\n",
        "\ufeffflow,head\r\n1.5,20\r\n\r\n2.5,21",
        "Pump test\n\nflow;head\n1,5;20\n2,5;21\n",
        '"flow"\t"head"\n1.5\t20\n2.5\t21\n',
        "flow,head,\n1.5,20,\n2.5,21,\n",
    ],
)
def test_a_table_reads_the_same_however_it_was_saved(text):
    Path("a.csv").write_bytes(text.encode())
    table, imported = readtable("a.csv"), importdata("a.csv")[0]
    assert table.names == list(imported.colheaders) == ["flow", "head"]
    assert np.asarray(table).tolist() == imported.data.tolist() == [[1.5, 20], [2.5, 21]]


@pytest.mark.parametrize(
    ("dates", "read_as"),
    [
        ("01/02/2024 25/02/2024", ["01/02/2024", "25/02/2024"]),
        ("01/02/2024 03/02/2024", None),
    ],
)
def test_dates_that_could_be_read_in_two_ways_stay_text(dates, read_as):
    Path("a.csv").write_text("day,v\n" + "".join(f"{date},1\n" for date in dates.split()))
    column = readtable("a.csv").field("day")
    if read_as:
        assert (column.texts(), column.field("Month").ravel().tolist()) == (read_as, [2, 2])
    else:
        assert list(column) == dates.split()


@pytest.mark.parametrize(
    ("code", "named"),
    [
        ("uigetfile('*.mat')", "uigetfile"),
        ("textscan('1', '%D')", "%D"),
        ("writematrix(1, 'b.csv', 'WriteMode', 'merge')", "'merge'"),
        ("imbinarize(1, 'adaptive')", "'adaptive'"),
        ("imresize(1, 2, 'Dither', true)", "'Dither'"),
        ("regexprep('a', 'a', '${upper($0)}')", "command"),
        ("datetime('now', 'TimeZone', 'UTC')", "'UTC'"),
    ],
)
def test_what_is_not_supported_is_refused_by_name(code, named):
    Path("a.csv").write_text("1\n")
    with pytest.raises(ScriptFailure, match="not supported") as failure:
        run_text(f"x = {code};")
    assert named in str(failure.value).splitlines()[0]


def test_a_file_that_is_no_image_is_named():
    Path("a.png").write_text("%!PS-Adobe-3.0 EPSF-3.0")
    with pytest.raises(ScriptFailure, match=r"a\.png is not an image"):
        run_text("imread('a.png');")


@pytest.mark.skipif(os.path.exists("Q:\\"), reason="this computer has a drive Q")
def test_a_pattern_in_a_missing_folder_lists_the_files_beside_the_script():
    Path("a.csv").write_text("7\n")
    found = run_text(
        r"p = 'Q:\work\'; d = dir([p '*.csv']); x = csvread([p d(1).name]); n = numel(dir(p));"
    )
    assert (found["x"], found["n"]) == (7, 0)


def test_textscan_warns_of_lines_of_only_delimiters():
    with pytest.warns(ToolboxWarning, match="only delimiters"):
        columns, _ = textscan("1,2\n,\n", "%f%f", "Delimiter", ",")
    np.testing.assert_array_equal(columns[2], [[2], [np.nan]])


@pytest.mark.parametrize(("name", "shown"), [("a.xlsx", "31-Mar-2019"), ("a.csv", "2019-03-31")])
def test_only_dates_from_text_files_keep_their_spelling(name, shown):
    import openpyxl

    book = openpyxl.Workbook()
    book.active.append(["Day", "Load"])
    book.active.append([datetime.datetime(2019, 3, 31), 1])
    book.save("a.xlsx")
    Path("a.csv").write_text("Day,Load\n2019-03-31,1\n")
    assert run_text(f"T = readtable('{name}'); s = char(T.Day);")["s"] == shown
