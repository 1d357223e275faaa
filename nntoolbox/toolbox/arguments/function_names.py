"""Functions and properties that users name in text."""

from collections.abc import Collection
from typing import Any

from nntoolbox import spelling
from nntoolbox.messages import did_you_mean
from nntoolbox.toolbox.arguments import as_names, is_empty
from nntoolbox.toolbox.unsupported import UNSUPPORTED, refuse_if_unsupported
from nntoolbox.values import Cell

_CALLED_ELSEWHERE = {
    "tanh": "tansig",
    "sigmoid": "logsig",
    "logistic": "logsig",
    "relu": "poslin",
    "linear": "purelin",
    "identity": "purelin",
}


def function_name(value: object, known: Collection[str], what: str) -> str:
    """The one of `known` that `value` names. `value` may also be the function itself."""
    if type(value) is str and value in known:
        return value
    given = getattr(value, "__name__", value)
    if not isinstance(given, str):
        if "" in known and is_empty(value):
            return ""
        example = next(filter(None, known))
        raise TypeError(
            f"{what} must be a name such as {example!r}, not {spelling.literal(value)}."
        )
    name = given.strip().lower()
    if name in known:
        return name
    if name in UNSUPPORTED:
        refuse_if_unsupported(name)
    hint = did_you_mean(_CALLED_ELSEWHERE.get(name, name), known)
    raise ValueError(
        f"{what} cannot be {given!r}.{hint} The choices are {', '.join(map(repr, known))}."
    )


def name_list(value: object, function: str, name: str) -> list[Any]:
    """The entries of a list of names, or of the functions themselves."""
    if isinstance(value, list | tuple | Cell):
        return list(value)
    if callable(value):
        return [value]
    return [] if is_empty(value) else as_names(value, function, name)
