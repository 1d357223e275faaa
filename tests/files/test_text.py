import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_array_equal

from nntoolbox import ToolboxWarning, csvread, dlmread, load, readmatrix, save
from nntoolbox.files import limits
from nntoolbox.files.tables.table_finder import read_grid, read_table

pytestmark = pytest.mark.filterwarnings("error::nntoolbox.ToolboxWarning")
NAN = np.nan
ROWS = [[1.5, 20, -0.25], [2.5, 1021, 4], [3, 22.75, 5]]


@pytest.fixture
def file(tmp_path):
    def write(text, encoding="utf-8"):
        (tmp_path / "data.txt").write_bytes(text.encode(encoding))
        return tmp_path / "data.txt"

    return write


COMMAS = "1.5,20,-0.25\n2.5,1021,4\n3,22.75,5\n"
SEMICOLONS = COMMAS.replace(",", ";").replace(".", ",")
SPELLINGS = {
    "plain": ("", COMMAS, ""),
    "header": ("a,b,c\n", COMMAS, ""),
    "title": ("Pump test 2020\n\na,b,c\nm,kg,s\n", COMMAS, ""),
    "padded title": ("Year,2020,\n,,\na,b,c\n", COMMAS, ",,\n"),
    "number as title": ("2020\na,b,c\n", COMMAS, ""),
    "numbers in the title": ("Trial,1,2\n\na,b,c\nm,-,s\n", COMMAS, ""),
    "title with a comma": ("Pump test, left\n", COMMAS, ""),
    "title over blanks": ("Results of run 12\nx y z\n", COMMAS.replace(",", "  "), ""),
    "notes": ("", COMMAS, "\nSource: the lab\n"),
    "mark": ("\ufeff", COMMAS, ""),
    "crlf": ("", COMMAS.replace("\n", "\r\n"), "\x1a"),
    "cr": ("", COMMAS.replace("\n", "\r"), ""),
    "empty rows": ("\n\n", COMMAS.replace("\n", "\n\n", 1), "\n\n"),
    "rows of commas": ("", COMMAS.replace("\n", "\n,,\n", 1), ""),
    "repeated header": ("", "a,b,c\n" + COMMAS, ""),
    "decimal commas": ("a;b;c\n", SEMICOLONS, ""),
    "sep line": ("sep=;\n", SEMICOLONS, ""),
    "thousands": ("", SEMICOLONS.replace("1021", "1.021,0"), ""),
    "spaced thousands": ("", SEMICOLONS.replace("1021", "1 021"), ""),
    "quoted thousands": ("", COMMAS.replace("1021", '"1,021"'), ""),
    "quoted commas": ("", '"1,5",20,"-0,25"\n"2,5",1021,4\n3,"22,75",5\n', ""),
    "tabs and commas": ("", SEMICOLONS.replace(";", "\t"), ""),
    "blanks and commas": ("", SEMICOLONS.replace(";", " "), ""),
    "spaces after": ("", COMMAS.replace(",", " , "), ""),
    "bars": ("", COMMAS.replace(",", "|"), ""),
    "trailing": ("", COMMAS.replace("\n", ",\n"), ""),
    "matlab rows": ("", COMMAS.replace(",", " ").replace("\n", ";\n"), ""),
    "mixed blanks": ("", " 1.5   20\t-2.5e-1\n2.5 1021\t 4.0D+00\n3\t22.75 +5\n", ""),
    "comments": ("% run 1 2\n", COMMAS.replace("4\n", "4 % odd, 7\n# 1 2 3\n"), ""),
    "no units": ("a,b,c\n-,-,-\n", COMMAS, ""),
    "full width": ("", COMMAS.replace("-0.25", "－０．２５"), ""),
    "minus sign": ("", COMMAS.replace("-0.25", "−25%"), ""),
}


@pytest.mark.parametrize("spelling", SPELLINGS)
@pytest.mark.parametrize("copies", [1, 20])
def test_every_spelling_gives_the_same_matrix(file, spelling, copies):
    head, body, foot = SPELLINGS[spelling]
    path = file(head + body * copies + foot)
    for read in (load, csvread, dlmread, readmatrix):
        assert_array_equal(read(path), ROWS * copies, err_msg=read.__name__)


@pytest.mark.parametrize("encoding", ["utf-16", "gbk"])
def test_headers_in_other_encodings(file, encoding):
    table = read_table(file("温度,湿度,压力\n" + COMMAS, encoding))
    assert table.names == ["温度", "湿度", "压力"]


def test_samples_in_columns_make_very_long_lines(file):
    wide = np.arange(30_000.0).reshape(3, -1) / 4
    text = "\r\n".join(";".join(map(str, row)) for row in wide).replace(".", ",")
    assert_array_equal(load(file(text)), wide)


def test_offsets_count_lines_from_zero(file):
    path = file("a,b,c\n" + COMMAS)
    assert_array_equal(csvread(path, 2, 1), [[1021, 4], [22.75, 5]])
    assert_array_equal(csvread(path, 1, 0, [1, 0, 2, 1]), [[1.5, 20], [2.5, 1021]])
    assert_array_equal(dlmread(path, ",", "B2..B3"), [[20], [1021]])
    assert_array_equal(readmatrix(path, "NumHeaderLines", 3), ROWS[2:])
    assert_array_equal(readmatrix(path, Range="B3"), [[1021, 4], [22.75, 5]])
    assert_array_equal(readmatrix(path, "range", "A:A"), [[1.5], [2.5], [3]])


def test_labels_can_be_skipped_or_read_as_nan(file):
    path = file("id,x\nday 1,5\nday 2,6\n")
    assert_array_equal(csvread(path, 1, 1), [[5], [6]])
    assert_array_equal(readmatrix(path), [[NAN, 5], [NAN, 6]])
    with pytest.raises(ValueError, match="line 2, column 1: 'day 1' is not a number"):
        csvread(path)


def test_gaps_stay_in_their_columns(file):
    path = file("1,,3\nNaN,NaN,NaN\n4,NA,6\n")
    expected = [[1, NAN, 3], [NAN] * 3, [4, NAN, 6]]
    assert_array_equal(readmatrix(path), expected)
    assert_array_equal(load(path), expected)
    with pytest.warns(ToolboxWarning, match="line 1, column 2 is empty"):
        assert_array_equal(csvread(path), [[1, 0, 3], *expected[1:]])
    assert_array_equal(readmatrix(file("1\t\t3\n4\t5\t6\n")), [[1, NAN, 3], [4, 5, 6]])


def test_gaps_in_a_long_table(file):
    path = file("a,b,c,d\n" + "1,2,3,4\n,,3,\n1,,,4\n" * 10)
    expected = [[1, 2, 3, 4], [NAN, NAN, 3, NAN], [1, NAN, NAN, 4]] * 10
    assert_array_equal(readmatrix(path), expected)
    with pytest.warns(ToolboxWarning, match="50 here"):
        csvread(path)


@pytest.mark.parametrize(
    ("text", "message"),
    [("2020\n" + COMMAS, "line 1 .* a title"), (COMMAS + "4,2", "line 4 .* cut short")],
)
def test_a_short_line_at_either_end_is_pointed_out(file, text, message):
    with pytest.warns(ToolboxWarning, match=message):
        assert readmatrix(file(text)).shape == (4, 3)


def test_an_empty_column_that_is_named_keeps_its_place(file):
    assert_array_equal(readmatrix(file("a,b,c\n1,2,\n3,4,\n")), [[1, 2, NAN], [3, 4, NAN]])


def test_a_stray_word_never_turns_a_column_into_text_in_silence(file):
    with pytest.warns(ToolboxWarning, match="'about 3' is not a number, so it is read as NaN"):
        assert_array_equal(read_table(file("a,b\n1,2\n2,about 3\n3,4\n"))["b"], [2, NAN, 4])
    with pytest.warns(ToolboxWarning, match="whole column is read as text"):
        read_table(file("a,b\n1,$2\n2,$3\n"))


def test_a_first_sample_without_numbers_is_known_by_its_label(file):
    with pytest.warns(ToolboxWarning, match="'about 3' is not a number"):
        table = read_table(file("day,x\n2020-01-02,about 3\n2020-01-03,4\n2020-01-04,5\n"))
    assert_array_equal(table["x"], [NAN, 4, 5])


def test_labelled_samples_without_values_stay_at_either_end(file):
    path = file("day,x\n2020-01-01,\n2020-01-02,4\n2020-01-03,5\n2020-01-04,\nSource: lab\n")
    assert_array_equal(readmatrix(path)[:, 1], [NAN, 4, 5, NAN])


def test_a_row_of_totals_is_pointed_out(file):
    with pytest.warns(ToolboxWarning, match="line 3 .* looks like a summary"):
        readmatrix(file("a,1\nb,2\nTotal,3\n"))


def test_a_typing_error_in_the_first_sample_is_not_a_header(file):
    with pytest.warns(ToolboxWarning, match="line 1, column 2: '2O'"):
        assert_array_equal(readmatrix(file(COMMAS.replace("20", "2O")))[0], [1.5, NAN, -0.25])
    with pytest.warns(ToolboxWarning, match="line 1 is left out"):
        assert_array_equal(readmatrix(file("1,x\n2,3\n4,5\n")), [[2, 3], [4, 5]])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "is empty"),
        ("just words\n", "no table of numbers"),
        ("1 2 3\n4 5\n6 7 8\n", "line 2 has 2 columns, but other lines have 3"),
        ("1.5,2\n3,4,5\n6,7\n", "line 2 has 3 columns"),
        ("x,y\n1,5,2,5\n3,5,4,5\n", "line 2 has 4 columns, but the line above names 2"),
        ("id,x\n1,2,5\n2,4,5\n", "commas are decimal marks"),
        ("1,05\n2,50\n", "two columns, or one number with a decimal comma"),
        ("height\n1,5\n2,5\n", "two columns, or one number with a decimal comma"),
        ("1,234\t5\n2,345\t6\n", "decimal mark or a thousands separator"),
        ("1,5;2,5\n3.5;4,5\n", "line 2, column 1: '3.5' does not fit"),
        ('1,2\n3,"4\n5,6\n', "line 2: a quote opens"),
        ("\x00\x01\x02" * 50, "not a text file"),
    ],
)
def test_what_is_unclear_is_refused_with_its_cause(file, text, message):
    with pytest.raises(ValueError, match=message) as error:
        readmatrix(file(text))
    assert "data.txt" in str(error.value)


def test_options_settle_what_is_unclear(file):
    path = file("1,05\n2,50\n")
    assert_array_equal(readmatrix(path, "DecimalSeparator", ","), [[1.05], [2.5]])
    assert_array_equal(readmatrix(path, "Delimiter", ","), [[1, 5], [2, 50]])


@pytest.mark.parametrize(
    ("text", "expected"),
    [("7", [[7]]), ("1,2\n3,4\n", [[1, 2], [3, 4]]), ("Run 3, left\n1\n2\n", [[1], [2]])],
)
def test_the_smallest_tables(file, text, expected):
    assert_array_equal(load(file(text)), expected)


def test_a_missing_file_suggests_its_neighbour(file):
    with pytest.raises(FileNotFoundError, match=r"Did you mean 'data\.txt'"):
        csvread(file("1").with_name("Date.txt"))


def test_too_many_cells_are_refused(file, monkeypatch):
    monkeypatch.setattr(limits, "MAX_CELLS", 100)
    with pytest.raises(limits.LimitError, match="100 cells"):
        load(file(COMMAS * 20))


def test_ascii_files_round_trip(tmp_path):
    path = tmp_path / "x.mat"
    save(path, "-ascii", "-double", x=[[np.pi, NAN, -1e-300]])
    save(path, "-ascii", "-append", y=[1, -np.inf, 3])
    assert_array_equal(load("-ascii", path), [[np.pi, NAN, -1e-300], [1, -np.inf, 3]])
    assert path.read_text().splitlines()[1].startswith("   1.0000000e+00            -Inf")


def test_tables_have_named_columns_of_numbers_or_labels(file):
    table = read_table(file('Trees\n\nx,,x,kind\n1,2,3,"birch, old"\n4,?,6,None\n7,8,9,2\n'))
    assert table.names == ["x", "Var2", "x_1", "kind"]
    assert table["KIND"].tolist() == ["birch, old", "None", "2"]
    assert_array_equal(table["Var2"], [2, NAN, 8])
    assert table.rows.tolist() == [4, 5, 6]
    with pytest.raises(KeyError, match="Did you mean 'kind'"):
        table["knd"]


@pytest.mark.parametrize(
    ("text", "names", "count"),
    [
        ("4.2,1.1,birch\n6.8,2.4,alder\n", ["Var1", "Var2", "Var3"], 2),
        ("# x,y\n1.5,2\n", ["x", "y"], 1),
        ("Survey\n1.5,2,3\n", ["Var1", "Var2", "Var3"], 1),
        ("sky,play\nsunny,no\nrainy,yes\n", ["sky", "play"], 2),
    ],
)
def test_the_header_is_found_or_made_up(file, text, names, count):
    table = read_table(file(text))
    assert (table.names, len(table.rows)) == (names, count)


def test_labels_in_a_long_table(file):
    table = read_table(file("id,x,kind\n" + "".join(f"s{n},{n},k{n % 3}\n" for n in range(40))))
    assert table["id"].tolist() == [f"s{n}" for n in range(40)]
    assert table["kind"].tolist() == [f"k{n % 3}" for n in range(40)]
    assert_array_equal(table["x"], range(40))


def test_numbers_are_correctly_rounded(file):
    random = np.random.default_rng(0)
    values = random.standard_normal(500) * 10.0 ** random.integers(-30, 30, 500)
    ties = ["9007199254740993", "9007199254740995", "1e23", "4.9e-324", "1e400", "9" * 19, "9" * 20]
    words = [f"{v:.{digits}g}" for v in values for digits in (7, 17, 19)] + ties
    assert load(file("\n".join(words)))[:, 0].tolist() == list(map(float, words))


FIELDS = st.text('0123456789.-+e ab"%é,;\t#', max_size=5) | st.floats().map(repr)


@given(st.lists(st.lists(FIELDS, max_size=4), max_size=4), st.sampled_from(",;\t "))
def test_the_quick_way_splits_any_text_as_the_general_one_does(file, rows, delimiter):
    lines = [["1.5", "2", "3"]] * 10 + rows
    path = file("\n".join(map(delimiter.join, lines)))

    def outcome():
        try:
            grid = read_grid(path, delimiter=delimiter, decimal=".")
        except ValueError as error:
            return str(error)
        return {tuple(at): repr(grid.cells()[*at]) for at in np.argwhere(grid.is_filled())}

    quick = outcome()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("nntoolbox.files.text.field_splitting._split_plain", lambda *_: None)
        assert outcome() == quick
