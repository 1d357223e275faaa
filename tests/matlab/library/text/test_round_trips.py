import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from nntoolbox.matlab.library.io.records import textscan
from nntoolbox.matlab.library.text.formatting import sprintf
from nntoolbox.matlab.library.text.names import distinct, isvarname, valid_name
from nntoolbox.matlab.library.text.numbers import num2str
from nntoolbox.matlab.library.text.scanning import sscanf, str2double
from nntoolbox.matlab.library.text.splitting import strjoin, strsplit
from nntoolbox.matlab.library.time.date_numbers import fields_of, read_dates, serial_of, written
from nntoolbox.values import Cell

numbers = st.lists(st.floats(), min_size=1, max_size=12).map(lambda row: np.array([row]))


@given(numbers)
def test_what_sprintf_writes_in_full_is_read_back(row):
    text = sprintf("%.17g,", row)
    np.testing.assert_array_equal(sscanf(text, "%f,")[0], row.T)
    np.testing.assert_array_equal(textscan(text, "%f", "Delimiter", ",")[0][1], row.T)


@given(numbers)
def test_an_array_is_formatted_as_its_elements_are(row):
    for template in ("%d|", "%8.3f|", "%-+9g|", "%05d|"):
        assert sprintf(template, row) == "".join(sprintf(template, x) for x in row[0].tolist())


@given(st.floats(allow_nan=False, allow_infinity=False, max_value=1e300, min_value=-1e300))
def test_num2str_keeps_five_digits_and_is_the_same_for_a_matrix(number):
    text = num2str(number)
    assert abs(str2double(text) - number) <= 5.1e-5 * abs(number)
    assert num2str(np.array([[number + 0.0]])) == text


@given(st.lists(st.text("ab ", min_size=1), min_size=1))
def test_splitting_undoes_joining(words):
    assert list(strsplit(strjoin(Cell(words), ","), ",")[0]) == words


@given(st.lists(st.text(max_size=20)))
def test_any_headings_become_distinct_valid_names(headings):
    names = distinct(map(valid_name, headings))
    assert len(set(names)) == len(headings)
    assert all(map(isvarname, names))


@given(st.datetimes().filter(lambda moment: 1000 < moment.year < 3000))
def test_a_date_survives_its_number_and_its_text(moment):
    moment = moment.replace(microsecond=0)
    number = read_dates([written(serial_of(moment))])[0]
    assert tuple(map(float, fields_of(number))) == moment.timetuple()[:6]


@given(numbers, st.booleans())
def test_a_long_array_is_formatted_as_a_short_one_is(row, whole):
    row = np.round(row) if whole else row
    for template in ("%d%%,", "%+8.2f\\n", "%g "):
        assert sprintf(template, np.tile(row, 60)) == sprintf(template, row) * 60
