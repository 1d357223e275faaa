"""Calls of the text, container, table, file, date and image functions, one a line in calls/.

A line is MATLAB code, ``%=``, and the value of its last expression, column by column. The values
in calls/octave were recorded under GNU Octave 7.3.0 with its image package 2.14.0. Those in
calls/documented were worked out from MATLAB's documentation, for what Octave lacks or does
otherwise. None was recorded in MATLAB.
"""

import re
from pathlib import Path

import numpy as np
import pytest

from nntoolbox.matlab.core import StringArray, as_array, as_texts, class_of, plain, size_text
from nntoolbox.matlab.core.conversion import field_names
from nntoolbox.matlab.library.containers.structures import struct2cell
from nntoolbox.matlab.library.text.numbers import general
from nntoolbox.matlab.scripts import run_text
from nntoolbox.values import Cell

HELPERS = {
    "put": "function put(text)\nf = fopen('f.txt', 'w'); fprintf(f, text); fclose(f);\nend",
    "sample": "function T = sample()\n"
    "x = [1; 2; 3]; y = 10 * x; kind = {'a'; 'b'; 'a'}; T = table(x, y, kind);\nend",
}
CASES = [
    pytest.param(*line.split("  %= "), id=f"{path.parent.name}/{path.stem}:{number}")
    for path in sorted(Path(__file__).with_name("calls").glob("*/*.txt"))
    for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1)
]


def spelled(value):
    value = plain(value)
    kind, size = class_of(value), size_text(value)
    if kind == "char":
        return "'" + "|".join(as_texts(value)).translate({9: r"\t", 10: r"\n", 13: r"\r"}) + "'"
    if isinstance(value, StringArray):
        return f"{size} string[" + " ".join(f'"{text}"' for text in value.items) + "]"
    if isinstance(value, Cell):
        return size + "{" + ", ".join(map(spelled, value.items)) + "}"
    if kind == "struct":
        contents = ", ".join(map(spelled, struct2cell(value).items))
        return f"{size} struct({' '.join(field_names(value))}: {contents})"
    numbers = as_array(value).ravel("F") + 0.0
    if np.iscomplexobj(numbers):
        numbers, kind = numbers.view(float), "complex"
    body = " ".join(general(number, 10) for number in numbers.tolist())
    if kind == "double":
        return body if size == "1x1" else f"{size}[{body}]"
    return f"{size} {kind}[{body}]"


def keeping_last_value(code):
    outside_text = re.sub(r"""(?<![\w)\]}])'[^']*'|"[^"]*\"""", lambda m: "_" * len(m[0]), code)
    depths = np.cumsum([(letter in "([{") - (letter in ")]}") for letter in outside_text])
    ends = [at + 1 for at, letter in enumerate(outside_text) if letter == ";" and not depths[at]]
    start = max(ends, default=0)
    return f"{code[:start]} result = {code[start:]};"


@pytest.mark.parametrize(("code", "expected"), CASES)
def test_call(code, expected, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    helpers = [source for name, source in HELPERS.items() if name in code]
    variables = run_text("\n".join([keeping_last_value(code), *helpers]))
    assert spelled(variables["result"]) == expected
