"""Several outputs, by MATLAB's ``nargout``."""

from typing import Any


class Outputs(tuple[Any, ...]):
    """Several results of one call: a tuple that is recognised when it is passed on as data."""

    function = "a function"


def outputs(function: str, values: tuple[Any, ...], nargout: int | None, default: int = 1) -> Any:
    """The first `nargout` of a function's results: nothing, the bare first one, or a tuple."""
    count = default if nargout is None else nargout
    if count not in range(len(values) + 1):
        raise TypeError(
            f"{function}: this call has {counted(len(values), 'output')}, "
            f"so nargout cannot be {count!r}."
        )
    if count <= 1:
        return values[0] if count else None
    several = Outputs(values[: int(count)])
    several.function = function
    return several


def counted(count: int, noun: str) -> str:
    """A number with its noun, such as "1 row" or "3 rows"."""
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"
