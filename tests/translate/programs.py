"""Random MATLAB programs that try to make the translator's knowledge of a variable out of date.

Each statement stands in a ``try`` and prints what it assigned, so a program runs to its end. The
programs also run in GNU Octave. They call ``describe.m`` and the files of `HELPER_FILES`.
"""

from hypothesis import strategies as st

PLAIN_NAMES = ["a", "b", "k", "W"]
FUNCTION_NAMES = ["sum", "eps", "length", "max", "pi", "i"]
HELPER_FILES = {
    "put.m": "function put(value)\nassignin('base', 'a', value);\n",
    "put_any.m": "function put_any(name, value)\nassignin('base', name, value);\n",
    "setup.m": "b = [1 2; 3 4];\nlength = [7 8 9];\n",
    "twice.m": "function y = twice(x, n)\nif nargin < 2, n = 2; end\ny = zeros(1, 1) + n * x;\n",
}

names = st.sampled_from(PLAIN_NAMES * 2 + FUNCTION_NAMES)
numbers = st.sampled_from(["0", "1", "2", "3", "-1", "0.5", "94906267", "4503599627370496"])
constants = st.sampled_from(
    ["[1 2; 3 4]", "[3 1 2]", "[2; 1]", "[]", "true", "false", "NaN", "(1:0)", "(1:3)", "int8(3)"]
)
_BINARY = ["+", "-", "*", "*", "*", "/", ".*", "./", "<", "==", "~=", ">="]
_CALLED = ["sum", "max", "length", "numel", "abs", "floor", "isempty", "any", "twice"]


def formatted(form, *parts):
    return st.tuples(*parts).map(lambda texts: form.format(*texts))


def _operations(inner, names=names):
    return st.one_of(
        formatted("({} {} {})", inner, st.sampled_from(_BINARY), inner),
        formatted("({} {} {})", names, st.sampled_from(_BINARY), inner),
        formatted("({} {} {})", inner, st.sampled_from(_BINARY), names),
        formatted("({}{})", st.sampled_from(["-", "~"]), inner),
        formatted("({} {} {})", inner, st.sampled_from(["&", "|"]), inner),
        formatted("({} .^ 2)", inner),
        formatted("({})'", inner),
        formatted("{}({})", st.sampled_from(_CALLED), inner),
        formatted("{}({})", names, inner),
        formatted("{}({}, :)", st.sampled_from(PLAIN_NAMES), inner),
        formatted("[{}, {}]", inner, inner),
        formatted("size({}, 1)", inner),
    )


_parts = st.sampled_from(["s.v", "s(1).v", "c{1}", "c{2}", "a(end)", "W(:)", "b(max(end, 1))"])
expressions = st.recursive(
    st.one_of(names, names, numbers, numbers, constants, _parts), _operations, max_leaves=4
)
_subscripts = st.sampled_from(["1", "2", "3", "1, 2", "2, :"])


def _reported(statement, name):
    report = f"fprintf('{name} %s\\n', describe({name}));"
    return f"try, {statement} {report} catch, disp('error'); end"


@st.composite
def _assignments(draw):
    name, value = draw(names), draw(expressions)
    target = draw(st.sampled_from([name] * 3 + [f"{name}({draw(_subscripts)})"]))
    if target != name:  # the class that results differs between MATLAB and Octave
        value = f"double({value})"
        return _reported(f"{target} = {value} + 0;", name)
    if draw(st.booleans()):  # outside a try, the translator knows most
        plain = draw(st.one_of(numbers, numbers, constants))
        return f"{name} = {plain};"
    return _reported(f"{name} = {value};", name)


@st.composite
def _chains(draw):
    """Assignments within one ``try``, where each may use what was proved of the one before."""
    sources = st.one_of(numbers, constants, st.sampled_from(["u", "u", "v", "v", "a", "W"]))
    values = st.recursive(
        sources, lambda inner: _operations(inner, st.sampled_from("uv")), max_leaves=3
    )
    steps = draw(st.lists(formatted("{} = {};", st.sampled_from("uv"), values), max_size=3))
    start = f"u = {draw(st.one_of(numbers, constants))}; v = {draw(numbers)};"
    last = draw(st.sampled_from(["u * v", "W * u", "W / v", "1 ./ u", "u + 1 - u", "[u, v]"]))
    return _reported(f"{start} {' '.join(steps)} u = {last};", "u")


_hidden_changes = st.one_of(
    formatted("eval('{} = {};');", names, constants),
    formatted("text = '{} = {};'; eval(text);", names, constants),
    formatted("put({});", constants),
    formatted("put_any('{}', {});", names, constants),
    formatted("clear {}", names),
    formatted("t = struct('{}', {}); save t.mat -struct t; load t.mat", names, numbers),
    formatted("{0} = {1}; save own.mat {0}; clear {0}; load own.mat", names, constants),
    st.just("setup;"),
)
_other_statements = st.one_of(
    formatted("fprintf('%d\\n', exist('{}', 'var'));", names),
    formatted("s = struct('v', {{{}, {}}});", numbers, constants),
    formatted("c = {{{}, {}}};", constants, numbers),
    formatted("{0} = 1; for n = 1:60, {0} = {0} {1} 3; end", names, st.sampled_from("+*-")),
    formatted(
        "try, f = @(x) {}; {} = 5; disp(describe(f(2))); catch, disp('error'); end",
        expressions,
        names,
    ),
    names.map(lambda name: _reported("", name)),
)


def _blocks(inner):
    body = st.lists(inner, min_size=1, max_size=3).map("\n".join)
    bounds = st.sampled_from(["1:2", "1:0", "0:1", "1:numel(a)", "2:-1:1", "[1 2; 3 4]", "-1:0"])
    tests = st.one_of(expressions, formatted("{} | {}", expressions, expressions))
    jumps = st.sampled_from(["", "", "if a, break, end", "if b, continue, end"])
    blocks = st.one_of(
        formatted("if {}\n{}\nend", tests, body),
        formatted("if {}\n{}\nelse\n{}\nend", tests, body, body),
        formatted("for {} = {}\n{}\n{}\n{}\nend", names, bounds, body, jumps, inner),
    )
    return formatted("try\n{}\ncatch\ndisp('block failed');\nend", blocks)


_simple = st.one_of(_assignments(), _assignments(), _chains(), _chains(), _other_statements)
_ENDING = "\n".join(_reported("", name) for name in PLAIN_NAMES + FUNCTION_NAMES)


@st.composite
def programs(draw):
    """The text of a script, or of a function."""
    changes_unseen = draw(st.booleans())
    simple = st.one_of(*[_simple] * 3, _hidden_changes) if changes_unseen else _simple
    statements = st.one_of(simple, simple, _blocks(simple), _blocks(_blocks(simple)))
    body = "\n".join(draw(st.lists(statements, min_size=3, max_size=9)))
    heading = draw(st.sampled_from(["", "", "function main\n"]))
    start = "a = 2; b = [1 2]; W = [1 2; 3 4]; s.v = 1; c = {2, [1 2]};"
    return f"{heading}{start}\n{body}\n{_ENDING}\n"
