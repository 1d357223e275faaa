import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nntoolbox.matlab.core.registry import entries
from nntoolbox.translate import ScriptSyntaxError, Source, translate
from nntoolbox.translate.parsing.parser import parse

WORDS = r"""
    x y x(1) x(end) s.a c{1} c{:} net.IW{1,1} 1 2.5 3i 'a' "b" [] {} @f @(v) ~ - + * / \
    .* .^ ^ ' .' == < & | && || : = = ( ) [ ] { } , ; ; . ... % %{ %} ! ‘ （ >>
    if else elseif end end for while switch case otherwise try catch function return
    break global persistent clear load eval nargin varargin pi inf newff train class
"""
PIECES = [*WORDS.split(), " ", " ", "\n", "\nx = ", "\n[x, y] = ", "\nfor k = 1:3\n", "\nend\n"]


def translates_or_names_its_line(text):
    try:
        python = translate(Source("a.m", text), entries()).text
    except ScriptSyntaxError as error:
        assert 1 <= error.line <= text.count("\n") + text.count("\r") + 2
        assert str(error).startswith(f"a.m, line {error.line}: ")
    else:
        compile(python, "a.py", "exec")


@given(st.text())
@settings(max_examples=150)
def test_any_text_parses_or_names_its_line(text):
    translates_or_names_its_line(text)


@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join))
@settings(max_examples=600)
def test_any_jumble_of_matlab_parses_or_names_its_line(text):
    translates_or_names_its_line(text)


@pytest.mark.parametrize(
    ("text", "line", "reason"),
    [
        ("a = 1;\nb = 'open", 2, "no closing quote"),
        ("a = [1 2\n3 4", 1, "never closed"),
        ("a = f(1,\n2)", 1, "still open"),
        ("\nfor k = 1:3\nx = k;", 2, "has no 'end'"),
        ("x = 1;\nend", 2, "belongs to nothing"),
        ("if x = 1, end", 1, "write =="),
        ("x = 1 训练", 1, "% missing"),
        ("1 = x", 1, "left side"),
        ("x = (1]", 1, "closes nothing"),
        ("classdef A\nend", 1, "not supported"),
    ],
)
def test_syntax_error_gives_line_and_cause(text, line, reason):
    with pytest.raises(ScriptSyntaxError, match=reason) as raised:
        parse(text)
    assert raised.value.line == line


@pytest.mark.parametrize(
    "text",
    [
        "x = " + "(" * 10_000,
        "x = " + "-" * 10_000 + "1",
        "x = 1" + "+1" * 10_000,
        "x = a" + "'" * 10_000,
        "x = a" + ".b" * 10_000,
        "x = 2^" + "-" * 10_000 + "1",
        "x = " + "@()" * 10_000 + "1",
        "if 1\n" * 10_000,
        " " * 5_000_001,
    ],
    ids=lambda text: text[:10],
)
def test_input_past_a_limit_is_refused(text):
    with pytest.raises(ScriptSyntaxError, match=r"at most|limit"):
        parse(text)


@pytest.mark.parametrize(
    "text",
    [
        "x = " + "[(" * 19 + "a" + ")*a a]" * 19,
        "a = 1; x = a" + "*a'/a" * 85,
        "for k = 1:2, x(k) = k; y = z; z = x;\n" * 18 + "end\n" * 18,
        "a = 1; if a" + "|a" * 170 + ", end",
    ],
    ids=["brackets", "chain", "loops", "condition"],
)
def test_input_within_the_limits_is_translated(text):
    compile(translate(Source("a.m", text), entries()).text, "a.py", "exec")
