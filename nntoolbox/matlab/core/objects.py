"""Values that are neither arrays of numbers nor the toolbox's containers."""

from collections.abc import Callable, Sequence
from typing import Any, NoReturn

from nntoolbox.matlab.core.errors import MatlabError, MissingFieldError, undefined
from nntoolbox.values.grid import Grid

Value = Any
Subscripts = Sequence[Value]
MISSING_TEXT = "<missing>"  # what a string array holds where it has no string


class StringArray(Grid):
    """An array of double-quoted strings."""

    __slots__ = ()

    def __repr__(self) -> str:
        return self._describe("StringArray")


class CommaList(tuple[Value, ...]):
    """The several values of ``c{:}`` or ``s.field``, which spread into calls and brackets."""

    __slots__ = ()

    def first(self) -> Value:
        """The value that an assignment takes."""
        if not self:
            raise MatlabError("The indexing gives no value, but one is needed.")
        return self[0]


def one_operand(value: Value) -> Value:
    """Give the value back, but refuse a comma-separated list, which no operator takes."""
    if type(value) is CommaList:
        raise MatlabError(f"One value is needed here, but the indexing gives {len(value)}.")
    return value


class NoValue:
    """What a variable holds while it is undefined. Reading it is an error."""

    __slots__ = ("complaint", "name")

    def __init__(self, name: str, complaint: str = "") -> None:
        self.name, self.complaint = name, complaint

    def refuse(self) -> NoReturn:
        raise MatlabError(self.complaint) if self.complaint else undefined(self.name)


class FunctionHandle:
    """A function as a value. `function` takes plain values or a script's, and gives a script's."""

    __slots__ = ("function", "text")

    def __init__(self, function: Callable[..., Any], text: str) -> None:
        self.function = function
        self.text = text

    def __repr__(self) -> str:
        return self.text if self.text.startswith("@") else f"@{self.text}"


class MatlabObject:
    """The base of tables and their like. Objects never change: each edit gives a new one."""

    class_name = "object"
    methods: tuple[str, ...] = ()  # the functions f for which object.f(x) means f(object, x)

    @property
    def shape(self) -> tuple[int, ...]:
        return (1, 1)

    def _refusal(self, action: str) -> MatlabError:
        return MatlabError(f"{action} is not supported for a {self.class_name}.")

    def paren(self, subscripts: Subscripts) -> Value:
        raise self._refusal("Indexing with ()")

    def brace(self, subscripts: Subscripts) -> Value:
        raise self._refusal("Indexing with {}")

    def field(self, name: str) -> Value:
        raise MissingFieldError(f"A {self.class_name} has no property '{name}'.")

    def with_paren(self, subscripts: Subscripts, value: Value) -> Value:
        raise self._refusal("Assignment with ()")

    def with_brace(self, subscripts: Subscripts, value: Value) -> Value:
        raise self._refusal("Assignment with {}")

    def with_field(self, name: str, value: Value) -> Value:
        raise self._refusal(f"Setting '{name}'")

    def without(self, subscripts: Subscripts) -> Value:
        raise self._refusal("Deletion")

    def operate(self, name: str, left: Value, right: Value) -> Value:
        raise self._refusal(f"The operator '{name}'")

    def transposed(self) -> Value:
        raise self._refusal("Transposing")

    def concatenate(self, axis: int, values: Sequence[Value]) -> Value:
        raise self._refusal("Concatenation")

    def disp_text(self) -> str:
        """What ``disp`` prints, with its last newline."""
        return f"  {'x'.join(map(str, self.shape))} {self.class_name}\n"
