"""Random statements of portable code, as text.

They use the matrices a and b and the vector v, which are padded, and the plain matrix p. Every
statement is valid NumPy; slices overlap, broadcast, count from the end and run past it.
"""

from hypothesis import strategies as st

ROWS, COLUMNS = 5, 19
MATRICES = st.sampled_from("abp")
NUMBERS = st.sampled_from(["0.5", "2", "-3.0", "a[1, -2]", "v[3]"])
OF_ONE = ["-({})", "np.abs({})", "np.sqrt({})", "np.exp({})", "np.log({})", "np.sign({})"]
OF_TWO = [
    *(f"({{}} {symbol} {{}})" for symbol in "+-*/"),
    *(f"np.where({{0}} {symbol} {{1}}, 1.0, {{0}})" for symbol in ("<", ">=", "==", "!=")),
    "np.minimum({}, {})",
    "np.maximum({}, {})",
]


@st.composite
def ranges(draw, length, size):
    """One of the spellings of a slice of this length."""
    start = draw(st.integers(0, size - length))
    stop = start + length
    starts = [start, start - size, *(["", -size - 2] if start == 0 else [])]
    stops = ["", size, size + 3] if stop == size else [stop, stop - size]
    return f"{draw(st.sampled_from(starts))}:{draw(st.sampled_from(stops))}"


@st.composite
def views(draw, rows, columns):
    """A matrix of this shape, or a vector if `rows` is None."""
    is_cut = columns < COLUMNS or draw(st.booleans())
    cut = draw(ranges(columns, COLUMNS)) if is_cut else ""
    if rows is None and draw(st.booleans()):
        return f"v[{cut}]" if is_cut else "v"
    name = draw(MATRICES)
    if rows == ROWS and not is_cut:
        return name
    own = draw(st.integers(-ROWS, ROWS - 1) if rows is None else ranges(rows, ROWS))
    return f"{name}[{own}, {cut}]" if is_cut else f"{name}[{own}]"


@st.composite
def formulas(draw, rows, columns, depth=2):
    """An array formula that broadcasts to this shape."""
    kind = draw(st.integers(0, 3 if depth else 0))
    if kind == 0:
        own_rows = None if rows is None else draw(st.sampled_from([rows, rows, 1, None]))
        return draw(views(own_rows, draw(st.sampled_from([columns, columns, 1]))))
    inner = formulas(rows, columns, depth - 1)
    if kind == 1:
        return draw(st.sampled_from(OF_ONE)).format(draw(inner))
    operands = draw(st.permutations([draw(inner), draw(inner | NUMBERS)]))
    return draw(st.sampled_from(OF_TWO)).format(*operands)


@st.composite
def statements(draw):
    rows = draw(st.sampled_from([None, 1, 2, 4, ROWS]))
    columns = draw(st.sampled_from([1, 3, 8, 18, COLUMNS, COLUMNS]))
    target, formula = draw(views(rows, columns)), draw(formulas(rows, columns))
    forms = ["{0}[:] = {1}", "x = {0}; x += {1}", "x = {0}; x *= {1}", "v[0] = total({1})"]
    return draw(st.sampled_from(forms)).format(target, formula)
