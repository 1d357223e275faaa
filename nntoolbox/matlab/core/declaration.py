"""How a library module marks the functions that scripts may call."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar, overload

Function = TypeVar("Function", bound=Callable[..., Any])
ScalarForm = Callable[..., Any] | None


@dataclass(frozen=True)
class Options:
    """How a library function wants to be called."""

    scalar: ScalarForm = None
    strings: bool = False


OPTIONS: dict[Callable[..., Any], Options] = {}


@overload
def builtin(
    function: Function, /, *, scalar: ScalarForm = None, strings: bool = False
) -> Function: ...
@overload
def builtin(
    *, scalar: ScalarForm = None, strings: bool = False
) -> Callable[[Function], Function]: ...
def builtin(function: Any = None, /, *, scalar: ScalarForm = None, strings: bool = False) -> Any:
    """Offer a function to scripts under its own name, less any trailing underscore.

    `scalar` is a quicker form to try when every argument is a real Python number. With `strings`,
    string arrays arrive as they are, rather than as text or as cells of text.
    """
    if function is None:
        return lambda function: builtin(function, scalar=scalar, strings=strings)
    if scalar is not None or strings:
        OPTIONS[function] = Options(scalar, strings)
    return function


# The registry tells the two apart in the source: a command used as a statement shows no `ans`.
command = builtin
