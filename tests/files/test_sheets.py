import datetime
import zipfile
from pathlib import Path

import numpy as np
import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_array_equal
from openpyxl.chart import BarChart, Reference

from nntoolbox import Cell, NotSupportedError, ToolboxWarning, readmatrix, xlsread, xlswrite
from nntoolbox.files import limits
from nntoolbox.files.tables.table_finder import read_table

pytestmark = pytest.mark.filterwarnings("error::nntoolbox.ToolboxWarning")
NAN = np.nan
SAMPLES = Path(__file__).parent / "samples"
SURVEY = [[], [None, "Survey"], [None, "id", "x", "y"], [None, "a", 1.5, 2], [None, "b", None, 4]]


@pytest.fixture
def book(tmp_path):
    def write(**sheets):
        workbook = openpyxl.Workbook()
        workbook.remove(workbook.active)
        for name, rows in sheets.items():
            sheet = workbook.create_sheet(name)
            for row in rows:
                sheet.append(row)
        workbook.save(tmp_path / "book.xlsx")
        return tmp_path / "book.xlsx"

    return write


def rewrite(path, part, change):
    with zipfile.ZipFile(path) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    parts[part] = change(parts[part])
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)


def test_the_three_outputs_are_trimmed_as_in_matlab(book):
    num, txt, raw = xlsread(book(data=SURVEY), nargout=3)
    assert_array_equal(num, [[1.5, 2], [NAN, 4]])
    assert (txt.shape, txt[1, 1], txt[2, 3], txt[3, 2]) == ((4, 3), "Survey", "y", "")
    assert (raw.shape, raw[3, 1], raw[3, 2]) == ((4, 3), "a", 1.5)
    assert np.isnan(raw[4, 2])


def test_sheets_and_ranges(book):
    path = book(first=[[9]], Data=SURVEY).with_suffix("")
    assert_array_equal(xlsread(path), [[9]])
    assert_array_equal(xlsread(path, "A1:C3"), [[9]])
    assert_array_equal(xlsread(path, 2, "d:d"), [[2], [4]])
    assert_array_equal(xlsread(path, "data", "$D$9:$C$5"), [[4]])
    assert_array_equal(xlsread(path, np.array([[2.0]]), "C4", "basic"), [[1.5]])
    with pytest.warns(ToolboxWarning, match="no numbers there"):
        assert xlsread(path, 2, "F1:G9").shape == (0, 0)
    assert xlsread(path, 2, "C4:E7", nargout=3)[2].shape == (4, 3)
    with pytest.raises(ValueError, match=r"no sheet 'Date'.*Did you mean 'Data'"):
        xlsread(path, "Date")
    with pytest.raises(ValueError, match="'A0:B' is not a range"):
        xlsread(path, 1, "A0:B")


def test_the_old_format_is_read_and_never_overwritten(tmp_path):
    path = tmp_path / "old.xls"
    path.write_bytes(original := (SAMPLES / "excel97.xls").read_bytes())
    num, txt = xlsread(path, "温度", nargout=2)
    assert_array_equal(num, [[1.5, 20], [2.5, 21]])
    assert txt == ["flow", "head"]
    with pytest.raises(NotSupportedError, match="Excel 97"):
        xlswrite(path, [1])
    assert path.read_bytes() == original


def test_dates_are_text_and_truth_values_are_numbers(book):
    row = [datetime.date(2020, 1, 2), datetime.time(6), True, "#DIV/0!", 3]
    with pytest.warns(ToolboxWarning, match="D1: '#DIV/0!' is not a number"):
        num, txt = xlsread(book(a=[row]), nargout=2)
    assert_array_equal(num, [[0.25, 1, NAN, 3]])
    assert txt == ["2020-01-02"]


@pytest.mark.parametrize(
    ("rows", "message"),
    [([["1,5", 2], [3, 4]], "A1: '1,5' is stored as"), ([[1.5, 2], [], [3, 4]], "row 2 has no")],
)
def test_xlsread_warns_where_readmatrix_mends(book, rows, message):
    path = book(a=rows)
    with pytest.warns(ToolboxWarning, match=message):
        assert np.isnan(xlsread(path)).any()
    assert_array_equal(readmatrix(path), [[1.5, 2], [3, 4]])


@pytest.mark.parametrize(
    ("rows", "advice"),
    [
        ([["1.5", 2], ["3", 4]], "'B1:B2'"),
        ([["1.5", "2"], [3, 4]], "'A2:B2'"),
    ],
)
def test_measurements_stored_as_text_never_move_the_others(book, rows, advice):
    path = book(a=rows)
    with pytest.raises(ValueError, match=f"A1: '1.5' is a number stored as text.*{advice}"):
        xlsread(path)
    assert_array_equal(readmatrix(path), [[1.5, 2], [3, 4]])
    with pytest.warns(ToolboxWarning, match="stored as text"):
        assert xlsread(path, nargout=2)[1][1, 1] == "1.5"


def test_a_sheet_that_stores_all_its_numbers_as_text(book):
    assert_array_equal(xlsread(book(a=[["x", "y"], ["1,5", "2"], ["3", "4"]])), [[1.5, 2], [3, 4]])


def test_an_extension_in_capitals_may_be_left_out_too(book, tmp_path):
    book(a=[[1]]).rename(tmp_path / "DATA.XLSX")
    assert_array_equal(xlsread(tmp_path / "DATA"), [[1]])


@pytest.mark.parametrize("read", [xlsread, readmatrix])
@pytest.mark.parametrize("amount", ["0.7-", "(0.7)", "$7"])
def test_amounts_never_become_nan_in_silence(book, read, amount):
    path = book(data=[[1, amount, 2], [3, amount, 4], [5, 6, 7]])
    with pytest.warns(ToolboxWarning, match="cell B1: .* is not a number"):
        assert_array_equal(read(path)[:, 1], [np.nan, np.nan, 6])


def test_xlsread_points_out_a_row_of_totals(book):
    with pytest.warns(ToolboxWarning, match="row 3 .* looks like a summary"):
        assert_array_equal(xlsread(book(data=[["a", 1], ["b", 2], ["Total", 3]])), [[1], [2], [3]])


def test_a_first_sheet_of_notes_is_pointed_out(book):
    with pytest.warns(ToolboxWarning, match="another sheet"):
        read_table(book(notes=[["About"], ["Made in May"]], data=[[1, 2]]))


def test_ids_stored_as_text_are_trimmed_as_in_matlab(book):
    with pytest.warns(ToolboxWarning, match="'001' is stored as text"):
        assert_array_equal(xlsread(book(a=[["001", 2], ["002", 4]])), [[2], [4]])


def test_xlsread_refuses_text_whose_numbers_have_slipped(tmp_path):
    (tmp_path / "a.txt").write_text("1 2 3\n4   6\n7 8 9\n")
    with pytest.raises(ValueError, match="line 2 has 2 columns"):
        xlsread(tmp_path / "a.txt")


def test_a_sheet_is_a_table_too(book):
    table = read_table(book(data=SURVEY))
    assert (table.names, table["id"].tolist()) == (["id", "x", "y"], ["a", "b"])


def test_files_are_known_by_their_content(book, tmp_path):
    assert_array_equal(xlsread(book(a=[[1, 2]]).rename(tmp_path / "renamed.xls")), [[1, 2]])
    (tmp_path / "text.xls").write_text("a\tb\n1\t2\n")
    assert_array_equal(xlsread(tmp_path / "text.xls"), [[1, 2]])


@pytest.mark.parametrize("content", [b"<html><p>Not found</p></html>", b"%PDF-1.4\n\0\1\2", 900, 0])
def test_foreign_and_truncated_files_are_named(book, content):
    path = book(a=[[1]])
    path.write_bytes(path.read_bytes()[:content] if isinstance(content, int) else content)
    with pytest.raises(ValueError, match=r"book\.xlsx"):
        xlsread(path)


def test_the_limits(book, monkeypatch):
    path = book(a=[[1]])
    xlswrite(path, 2, 1, "XFD1048576")
    with pytest.raises(limits.LimitError, match="stray cell"):
        xlsread(path)
    rewrite(book(a=[[1]]), "xl/worksheets/sheet1.xml", lambda xml: xml + b" " * 2**21)
    monkeypatch.setattr(limits, "MAX_BYTES", 2**20)
    with pytest.raises(limits.LimitError, match=r"book\.xlsx unpacks to more than"):
        xlsread(path)


def test_writing_keeps_other_cells_sheets_styles_charts_and_results(book):
    path = book(data=[[1, 2, "=A1+B1"], [3, 4]], notes=[["keep"]])
    workbook = openpyxl.load_workbook(path)
    workbook["data"]["B2"].number_format = "0.00"
    chart = BarChart()
    chart.add_data(Reference(workbook["data"], 1, 1, 1, 2))
    workbook["data"].add_chart(chart)
    workbook.save(path)
    rewrite(path, "xl/worksheets/sheet1.xml", lambda xml: xml.replace(b"<v />", b"<v>3</v>"))
    xlswrite(path, [[7], [8]], "data", "B2")
    xlswrite(path, [5, 6], "R&D")
    xlswrite(path, 9, 5)
    assert_array_equal(xlsread(path), [[1, 2, 3], [3, 7, NAN], [NAN, 8, NAN]])
    workbook = openpyxl.load_workbook(path)
    assert workbook.sheetnames == ["data", "notes", "R&D", "Sheet4", "Sheet5"]
    data = workbook["data"]
    assert (data["C1"].value, data["B2"].number_format, len(data._charts)) == ("=A1+B1", "0.00", 1)
    assert [workbook[name]["A1"].value for name in ("notes", "R&D", "Sheet5")] == ["keep", 5, 9]


def test_standard_names_keep_their_places_in_a_new_workbook(tmp_path):
    path = tmp_path / "new.xlsx"
    xlswrite(path, 3, "sheet3")
    xlswrite(path, 1)
    xlswrite(path, 2, 2)
    assert [xlsread(path, f"Sheet{number}").item() for number in (1, 2, 3)] == [1, 2, 3]


def test_text_never_becomes_a_formula(tmp_path):
    texts = ["=1+1", "+A1", "@SUM(A1)", "<f>1</f>", "#N/A"]
    xlswrite(tmp_path / "a", Cell(texts))
    row = openpyxl.load_workbook(tmp_path / "a.xlsx").active[1]
    assert [(cell.value, cell.data_type) for cell in row] == [(text, "s") for text in texts]


@given(st.lists(st.floats(allow_nan=False, allow_infinity=False), min_size=1), st.text())
def test_what_is_written_is_read_back_exactly(tmp_path, numbers, text):
    path = tmp_path / "a.xlsx"
    path.unlink(missing_ok=True)
    xlswrite(path, [f"x{text}_x0041_", *numbers])
    assert list(xlsread(path, nargout=3)[2]) == [f"x{text}_x0041_", *numbers]


def test_a_range_is_filled_as_in_excel(tmp_path):
    xlswrite(tmp_path / "a.xlsx", 7, "A1:B2")
    with pytest.warns(ToolboxWarning, match="the data is 1x3 but A3:B4 is 2x2"):
        xlswrite(tmp_path / "a.xlsx", [1, 2, 3], 1, "A3:B4")
    assert_array_equal(xlsread(tmp_path / "a.xlsx"), [[7, 7], [7, 7], [1, 2], [1, 2]])


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (([[1, 2], [3]],), "same length"),
        ((np.ones(20_000),), "transposed"),
        ((1, "a/b"), "cannot name a sheet"),
        ((1j,), "real number"),
    ],
)
def test_a_refused_write_changes_nothing(book, arguments, message):
    path = book(a=[[1]])
    before = path.read_bytes()
    with pytest.raises((ValueError, TypeError), match=message):
        xlswrite(path, *arguments)
    assert path.read_bytes() == before


@pytest.mark.parametrize("amount", ["0.7-", "(0.7)", "$7", "7 kg", "1.2 ± 0.1", "0.5\xa0"])
def test_xlsread_never_trims_away_amounts(book, amount):
    for data, cell in [
        ([["x", "y", "z"], [1, 2, amount], [3, 4, amount]], "C2"),
        ([[amount, 1, 2], ["n/a", 3, 4]], "A1"),
        ([[1, 2], [3, 4], [amount, amount]], "A3"),
    ]:
        with pytest.raises(ValueError, match=f"cell {cell}: .* would lose its whole"):
            xlsread(book(data=data))
        with pytest.warns(ToolboxWarning, match=f"cell {cell}: .* leaves"):
            assert_array_equal(xlsread(book(data=data), nargout=2)[0], [[1, 2], [3, 4]])


@pytest.mark.parametrize("rows", [[[1.5, "1"], [2.5, "2"]], [["1", 1.5], ["0", 2.5]]])
def test_classes_stored_as_text_are_not_taken_for_ids(book, rows):
    with pytest.raises(ValueError, match="'1' is a number stored as text"):
        xlsread(book(data=rows))


def test_xlsread_points_out_a_column_that_is_all_missing(book):
    with pytest.warns(ToolboxWarning, match="'y' has no values"):
        xlsread(book(data=[["x", "y"], [1, "NA"], [2, "NA"]]))


def test_xlsread_takes_a_csv_files_times_and_truths_as_excel_does(tmp_path):
    (tmp_path / "a.csv").write_text("at,x,ok\n6:00,1,TRUE\n12:00:00,2,FALSE\n")
    assert_array_equal(xlsread(tmp_path / "a.csv"), [[0.25, 1, 1], [0.5, 2, 0]])


def test_columns_that_are_read_apart_keep_their_samples_together(book, tmp_path):
    sheet = book(data=[["x", "y"], [1, ""], [2, 20], ["", ""], ["", 30], [4, 40]])
    (tmp_path / "a.csv").write_text("x,y\n1,\n2,20\n\n,30\n4,40\n")
    for file in sheet, tmp_path / "a.csv":
        assert_array_equal(readmatrix(file, Range="A:A").T, [[1, 2, np.nan, 4]])
        assert_array_equal(readmatrix(file, Range="B:B").T, [[np.nan, 20, 30, 40]])
        assert_array_equal(read_table(file, area="B:B")["y"], [np.nan, 20, 30, 40])


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("labels", [("1月", "2月"), ("2019.1.1", "2019.1.2"), ("$7", "pump")])
def test_xlsread_trims_labels_without_a_word(book, labels):
    assert_array_equal(xlsread(book(data=[[labels[0], 1], [labels[1], 2]])), [[1], [2]])
