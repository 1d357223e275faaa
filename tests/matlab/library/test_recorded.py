"""Call forms, against results recorded under GNU Octave 7.3.0, not MATLAB.

Its packages were statistics, signal, image, optim, communications, splines, financial and nan.
recorded/record_calls.m records a call. Results of iterative or random methods are rounded.
Where Octave departs from MATLAB's documentation, the case is in test_conventions.py instead.
"""

import re
from pathlib import Path

import numpy as np
import pytest

from nntoolbox.matlab.core import as_double, class_of, plain, size_text
from nntoolbox.matlab.scripts import run_text

RECORDED = Path(__file__).parent / "recorded"
VARIABLES = (RECORDED / "variables.m").read_text().splitlines()[1:]
CASES = [
    pytest.param(*line.split(" => "), id=line.split(" => ")[0])
    for path in sorted(RECORDED.glob("*/*.txt"))
    for line in path.read_text().splitlines()[1:]
]


def words(value):
    """A value's class, size and elements, as the recordings list them."""
    yield from (class_of(value), size_text(value))
    if class_of(value) == "cell":
        for item in value.items:
            yield from words(plain(item))
    else:
        yield from as_double(value).ravel(order="F").tolist()


@pytest.mark.parametrize(("call", "recording"), CASES)
def test_call_gives_the_recorded_outputs(call, recording):
    code = call if re.search(r"(^|; ?)(a|\[a[a-e,]*\])=", call) else f"a={call}"
    used = [line for line in VARIABLES if re.search(rf"\b{line[0]}\b", call)]
    variables = run_text("\n".join([*used, f"{code};"]))
    for name, output in zip("abcde", recording.split(" | "), strict=False):
        expected = re.sub("[{}]", "", output).split()
        actual = list(words(variables[name]))
        assert [word for word in actual if isinstance(word, str)] == [
            word for word in expected if re.fullmatch(r"[a-z]\w+|\d+x[\dx]+", word)
        ]
        pairs = [
            pair for pair in zip(actual, expected, strict=True) if not isinstance(pair[0], str)
        ]
        np.testing.assert_allclose(
            [complex(ours) for ours, _ in pairs],
            [complex(recorded) for _, recorded in pairs],
            rtol=1e-9,
            atol=1e-13,
        )
