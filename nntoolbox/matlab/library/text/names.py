"""Names of variables and fields."""

import itertools
import re
from collections.abc import Iterable

from nntoolbox.matlab.core import EMPTY, FunctionHandle, Value, as_texts, builtin, is_empty, plain
from nntoolbox.matlab.library.text.kinds import map_text
from nntoolbox.values import Struct

_RESERVED = re.compile(
    "break|case|catch|classdef|continue|else|elseif|end|for|function|global|if|otherwise|parfor"
    "|persistent|return|spmd|switch|try|while"
)
_LONGEST = 63


def valid_name(text: str) -> str:
    """The name that MATLAB makes of a heading: ``Flow rate (m3)`` gives ``FlowRate_m3_``."""
    name = re.sub(r"\s+(\S)", lambda match: match[1].upper(), text.strip())
    name = re.sub(r"[^A-Za-z0-9_]", "_", name)
    if _RESERVED.fullmatch(name):
        name = "x" + name.capitalize()
    return (name if name[:1].isalpha() else "x" + name)[:_LONGEST]


def distinct(names: Iterable[str]) -> list[str]:
    """The names, with ``_1``, ``_2`` and so on after the repeated ones."""
    taken: dict[str, None] = {}
    repeats: dict[str, int] = {}
    for name in names:
        candidate = name
        while candidate in taken:
            repeats[name] = repeats.get(name, 0) + 1
            candidate = f"{name}_{repeats[name]}"
        taken[candidate] = None
    return list(taken)


@builtin
def isvarname(text: Value) -> bool:
    """Whether a variable can have this name."""
    return isinstance(text, str) and valid_name(text) == text


@builtin
def genvarname(text: Value, taken: Value = EMPTY) -> Value:
    """A valid name made from each text, with a number after it if that name is taken."""
    used = set() if is_empty(taken) else set(as_texts(taken))

    def unused_name(each: str) -> str:
        stem = name = valid_name(each)
        numbers = itertools.count(1)
        while name in used:
            name = f"{stem}{next(numbers)}"
        used.add(name)
        return name

    return map_text(text, unused_name)


@builtin
def matlab() -> Struct:
    """The package that holds ``matlab.lang.makeValidName``."""
    make = FunctionHandle(
        lambda text: map_text(plain(text), valid_name), "matlab.lang.makeValidName"
    )
    return Struct(lang=Struct(makeValidName=make))
