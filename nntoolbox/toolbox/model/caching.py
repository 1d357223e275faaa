"""Remember what follows from parts of a network, since searches train the same one many times."""

import functools
from collections.abc import Callable
from typing import Any, TypeVar, cast

MOST_REMEMBERED = 16

Function = TypeVar("Function", bound=Callable[..., Any])


def remembered(function: Function) -> Function:
    """Cache a function by the identity of its arguments, which may be dictionaries or hold arrays.

    This is right only for values that are replaced whole and never edited, as a model's parts are.
    """
    results: dict[tuple[int, ...], tuple[Any, Any]] = {}

    @functools.wraps(function)
    def recall(*arguments: Any) -> Any:
        key = tuple(map(id, arguments))
        found = results.get(key)
        if found is None:
            if len(results) >= MOST_REMEMBERED:
                results.clear()
            # Holding the arguments keeps other objects from getting the same identity.
            found = results[key] = function(*arguments), arguments
        return found[0]

    return cast(Function, recall)
