"""Formulas, errors, dates and Excel's tables: no column vanishes, and no result is out of date."""

import datetime
import zipfile

import numpy as np
import openpyxl
import pytest
from numpy.testing import assert_array_equal
from openpyxl.worksheet.table import Table

from nntoolbox import NotSupportedError, ToolboxWarning, readmatrix, xlsread, xlswrite
from nntoolbox.matlab.library.io.importing import importdata
from nntoolbox.matlab.scripts import run_text

pytestmark = pytest.mark.filterwarnings("error::nntoolbox.ToolboxWarning")
NAN, SHEET = np.nan, "xl/worksheets/sheet1.xml"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def book(rows, table=None, other=()):
    workbook = openpyxl.Workbook()
    for sheet, content in ((workbook.active, rows), (workbook.create_sheet("It's"), other)):
        for row in content:
            sheet.append(row)
    if table:
        workbook.active.add_table(Table(displayName="Samples", ref=table))
    workbook.save("book.xlsx")
    return "book.xlsx"


def replace(*pairs):
    with zipfile.ZipFile("book.xlsx") as archive:
        parts = {name: archive.read(name).decode() for name in archive.namelist()}
    with zipfile.ZipFile("book.xlsx", "w") as archive:
        for name, content in parts.items():
            for old, new in pairs:
                content = content.replace("<v></v>", "<v />").replace(old, new)
            archive.writestr(name, content)


def in_script(code):
    return lambda _: np.atleast_2d(run_text(code)["x"])


READERS = {
    "xlsread": xlsread,
    "readmatrix": readmatrix,
    "importdata": lambda path: importdata(path)[0],
    "readtable": in_script("x = table2array(readtable('book.xlsx'));"),
    "readcell": in_script("x = cell2mat(readcell('book.xlsx'));"),
}


@pytest.mark.parametrize("reader", READERS)
def test_arithmetic_without_stored_results_is_computed(reader):
    path = book([["=-D1/2", 1, 2, "=B1+C1*$C$2"], ["=MAX(B:B,2)", 3, 4, "=SUM(A1:C2)-F9"]])
    assert_array_equal(READERS[reader](path), [[-4.5, 1, 2, 9], [3, 3, 4, 8.5]])


@pytest.mark.parametrize("reader", READERS)
def test_any_other_formula_without_a_result_stops_the_reading(reader):
    with pytest.raises(Exception, match=r"cell C1 has the formula =EXP\(A1\), but .* no result"):
        READERS[reader](book([[1, 2, "=EXP(A1)"], [3, 4, "=EXP(A2)"]]))


@pytest.mark.parametrize(
    "formula",
    ["=A1^2", "=A1/0", "=B1", "=A1:A2", "='It''s'!A1", "=A2+1", "=A1%", "=rate", "=(1,2)"],
)
def test_a_formula_is_never_guessed_but_may_be_left_out(formula):
    path = book([[1, formula], ["text", 2]])
    with pytest.raises(NotSupportedError, match="cell B1 has the formula"):
        xlsread(path)
    assert_array_equal(xlsread(path, "A1:A1"), [[1]])


def test_filled_formulas_and_the_zeros_of_xlsxwriter():
    path = book([[1, "=A1*$A$2"], [3, "=0"]])
    replace(
        ("<f>A1*$A$2</f><v />", '<f t="shared" ref="B1:B2" si="0">A1*$A$2</f><v>0</v>'),
        ("<f>0</f><v />", '<f t="shared" si="0"/><v>0</v>'),
        ('fullCalcOnLoad="1" />', 'fullCalcOnLoad="1"/>'),
    )
    assert_array_equal(xlsread(path), [[1, 3], [3, 9]])


@pytest.mark.parametrize("reader", ["xlsread", "readmatrix", "importdata"])
def test_outer_columns_of_errors_keep_their_places(reader):
    path = book([["#N/A", 1, 2, "#DIV/0!"], ["#N/A", 3, 4, "#DIV/0!"]])
    with pytest.warns(ToolboxWarning, match="cell A1: '#N/A' is not a number"):
        assert_array_equal(READERS[reader](path), [[NAN, 1, 2, NAN], [NAN, 3, 4, NAN]])


def test_importdata_keeps_outer_columns_of_gaps_in_text(tmp_path):
    (tmp_path / "a.csv").write_text("NA,1,2,#DIV/0!\nNA,3,4,#DIV/0!\n")
    found = run_text("x = importdata('a.csv');")["x"]
    assert_array_equal(found, [[NAN, 1, 2, NAN], [NAN, 3, 4, NAN]])


def test_importdata_does_not_drop_numbers_stored_as_text():
    with pytest.raises(Exception, match=r"C2: '0\.5' is a number stored as text, and importdata"):
        READERS["importdata"](book([["a", "b", "y"], [1, 2, "0.5"], [3, 4, "0.7"]]))


def test_dates_are_serial_numbers_in_basic_mode():
    days = datetime.date(2020, 1, 1), datetime.datetime(2020, 1, 2, 6), datetime.date(1900, 1, 5)
    path = book([[day, 1] for day in days])
    assert_array_equal(xlsread(path, 1, "", "basic"), [[43831, 1], [43832.25, 1], [5, 1]])
    assert_array_equal(xlsread(path), [[1], [1], [1]])


def test_a_write_removes_the_results_that_it_outdates_and_no_others():
    path = book([[1, 2, "=A1*2", "=C1+1", "=EXP(B1)"]], other=[["=EXP(Sheet!D1)", "=LOG10(5)"]])
    replace(("<v />", "<v>7</v>"))
    xlswrite(path, 10)
    assert_array_equal(xlsread(path), [[10, 2, 20, 21, 7]])
    assert_array_equal(xlsread(path, 2, "B1"), [[7]])
    with pytest.raises(NotSupportedError, match=r"=EXP\(Sheet!D1\)"):
        xlsread(path, 2)
    assert openpyxl.load_workbook(path).active["D1"].value == "=C1+1"


@pytest.mark.parametrize("formula", ["=rate*2", '=INDIRECT("A"&1)', "=SUM(Samples[x])", "=N(1:1)"])
def test_a_formula_that_may_use_any_cell_is_outdated_by_any_write(formula):
    path = book([[1], [formula]])
    replace(("<v />", "<v>7</v>"))
    xlswrite(path, 10)
    assert openpyxl.load_workbook(path, data_only=True).active["A2"].value is None


def test_a_tables_columns_are_renamed_with_its_header():
    path = book([["x", "y"], [1, 2]], table="A1:B2")
    xlswrite(path, [["R&D", "beside"], [5, 6]], 1, "B1")
    sheet = openpyxl.load_workbook(path).active
    assert sheet.tables["Samples"].column_names == [sheet["A1"].value, "R&D"] == ["x", "R&D"]


@pytest.mark.parametrize(
    ("header", "below", "reason"),
    [
        ([1, 2], 2, "a different text"),
        (["a", "A"], 2, "a different text"),
        (["a", "b"], "=SUM(Samples[x])", "formulas use"),
    ],
)
def test_a_header_that_excel_would_reject_is_refused(header, below, reason, tmp_path):
    path = tmp_path / book([["x", "y"], [1, below]], table="A1:B2")
    before = path.read_bytes()
    with pytest.raises(NotSupportedError, match=f"table Samples .*{reason}.* from row 2"):
        xlswrite(path, header)
    assert path.read_bytes() == before


@pytest.mark.parametrize("default", [None, 1])
def test_the_default_sheet_never_overwrites_a_named_one(default):
    xlswrite("a.xlsx", 1, "test")
    assert xlsread("a.xlsx") == 1
    xlswrite("a.xlsx", 2, default)
    xlswrite("a.xlsx", 3, default)
    assert openpyxl.load_workbook("a.xlsx").sheetnames == ["Sheet1", "test"]
    assert (xlsread("a.xlsx", "test"), xlsread("a.xlsx")) == (1, 3)


def test_a_script_writes_workbooks_as_matlab_does():
    found = run_text(
        "xlswrite('a.xlsx', 9); xlswrite('a', 1, 'test'); second = xlsread('a.xls', 2);"
        "xlswrite('a', 2); kept = [xlsread('a.xls', 'test'), xlsread('a.xlsx')];"
        "writematrix(3, 'b.xlsx', 'Sheet', 'test'); "
        "writematrix(4, 'b.xlsx', 'WriteMode', 'append');"
        "writematrix(5, 'b.xlsx'); named = readmatrix('b.xlsx', 'Sheet', 'test');"
    )
    assert found["second"] == 1
    assert_array_equal(found["kept"], [[1, 9]])
    assert_array_equal(found["named"], [[3], [4]])


def test_importdata_reads_a_sheet_that_stores_all_its_numbers_as_text():
    found = importdata(book([["x", "y"], ["1.5", "2"], ["3", "4"]]))[0]
    assert_array_equal(found.data, [[1.5, 2], [3, 4]])
    assert list(found.colheaders) == ["x", "y"]


def test_a_named_outer_column_without_values_is_pointed_out():
    with pytest.warns(ToolboxWarning, match="C1: 'z' has no values under it"):
        assert_array_equal(xlsread(book([["x", "y", "z"], [1, 2]])), [[1, 2]])


def test_whole_columns_of_results_are_outdated_through_each_other():
    path = book([[row, f"=A{row}*2", f"=B{row}+1"] for row in (1, 2, 3, 4)])
    replace(("<v />", "<v>7</v>"))
    xlswrite(path, [[5], [6]], 1, "A2")
    assert_array_equal(xlsread(path)[:, 2], [7, 11, 13, 7])
