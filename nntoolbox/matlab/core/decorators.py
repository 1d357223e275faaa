"""How a library module marks the functions that scripts may call."""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar, overload

Function = TypeVar("Function", bound=Callable[..., Any])
Form = Callable[..., Any] | None


class Options(NamedTuple):
    """How a library function wants to be called."""

    scalar: Form = None
    matrix: Form = None
    strings: bool = False


OPTIONS: dict[Callable[..., Any], Options] = {}


@overload
def builtin(
    function: Function, /, *, scalar: Form = None, matrix: Form = None, strings: bool = False
) -> Function: ...
@overload
def builtin(
    *, scalar: Form = None, matrix: Form = None, strings: bool = False
) -> Callable[[Function], Function]: ...
def builtin(function: Any = None, /, **options: Any) -> Any:
    """Offer a function to scripts under its own name, less any trailing underscore.

    Scripts find it once ``python -m nntoolbox.matlab.write_index`` has put it in the index.

    Two quicker forms may be tried first, if one output is wanted. `scalar` is for arguments that
    are all real Python numbers, and `matrix` for floats and at least one matrix of real doubles.
    Each gives a number or a matrix, or None to decline. With `strings`, string arrays arrive as
    they are, rather than as text or as cells of text.
    """
    if function is None:
        return lambda function: builtin(function, **options)
    if options:
        OPTIONS[function] = OPTIONS.get(function, Options())._replace(**options)
    return function


# The index tells the two apart: a command used as a statement shows no `ans`.
command = builtin
