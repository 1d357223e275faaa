"""The toolbox's messages are written for Python. This gives them MATLAB's spelling."""

import re
from collections.abc import Callable

_BRACES = str.maketrans("[]", "{}", " ")
_TYPES = {"ndarray": "matrix", "float": "number", "bool": "logical", "str": "text"}
_TYPES |= {"Cell": "cell", "Struct": "structure", "FunctionHandle": "function handle"}


def _matrix(found: re.Match[str]) -> str:
    rows = [" ".join(re.findall(r"[^\s,\[\]]+", row)) for row in found[1].split("],")]
    return re.sub(r"(?<=\d)\.(?![\d.])", "", f"[{'; '.join(rows)}]")


# Each pattern is narrow, so that a file's name or a text that a message quotes stays as it is.
_RULES: list[tuple[str, str | Callable[[re.Match[str]], str]]] = [
    (r"\bnet(?:\.\w+|\[\w+(?:, \w+)?\])+", lambda m: m[0].translate(_BRACES)),
    (r"(?<=id you mean ).*?\?", lambda m: re.sub(r"\.T(?=[?) ])", "'", m[0])),
    (r"\bCell\(\[([^][]*)\]\)", r"{\1}"),
    (r"\[('\w+'(?:, '\w+')*)\]", r"{\1}"),
    (r"(?s)\barray\(\[(\[.*?\])\](?:,\s+(?:shape|dtype)=(?:\(.*?\)|\w+))*\)", _matrix),
    (r"\[(\[[-+\w., ]*\](?:, \[[-+\w., ]*\])*)\]", _matrix),
    (r"\barray\(\[\], shape=\(.*?\), dtype=\w+\)", "[]"),
    (rf"\b(not|this|is|has) (?:a )?({'|'.join(_TYPES)})\b(?=\.| has| in )",
     lambda m: f"{m[1]} {'a ' * (m[1] != 'this')}{_TYPES[m[2]]}"),
    (r"\bnet, tr = ", "[net, tr] = "),
    (r"\bUse (\w+)\.real\b", r"Use real(\1)"),
    (r'(?:call|put) use_release\("(\w+)"\)[^.]*', r"run with --release \1"),
    (r"True or False", "true or false"),
    (r"a Cell or list|(?<=matrices use )Cell\(\w+\)", "a cell"),
    (r" or a dict\b| Add 1 to NumPy indices.*| In Python, .*", ""),
]  # fmt: skip


def in_matlab_spelling(message: str) -> str:
    """A message for someone who wrote MATLAB.

    Examples
    --------
    >>> in_matlab_spelling("net.IW[1, 1] is 2x3: did you mean w.T?")
    "net.IW{1,1} is 2x3: did you mean w'?"
    """
    for pattern, replacement in _RULES:
        message = re.sub(pattern, replacement, message)
    return message
