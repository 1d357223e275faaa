"""How library functions read the options that scripts give as text.

As in MATLAB, any letter case will do, and so will the start of a word if it is unambiguous.
"""

from collections.abc import Collection, Mapping, Sequence
from typing import TypeVar

from nntoolbox.matlab.core import Value, as_text, is_text, plain
from nntoolbox.messages import NotSupportedError
from nntoolbox.toolbox.arguments.name_value import full_name, given_options, unknown_option

Choice = TypeVar("Choice")


def name_values(function: str, pairs: Sequence[Value], **defaults: Value) -> dict[str, Value]:
    """The defaults, updated from the name-value pairs."""
    values = [as_text(each) if is_text(each) else plain(each) for each in pairs]
    given = given_options(function, values, defaults, may_shorten=True, error=NotSupportedError)
    return defaults | given


def one_of(function: str, given: Value, *known: str) -> str:
    """The known word that was given. Any other is refused by name."""
    word = full_name(as_text(given), known, may_shorten=True)
    if word is None:
        raise unknown_option(function, as_text(given), known)
    return word


def chosen(function: str, given: Value, table: Mapping[str, Choice]) -> Choice:
    """The table's entry for the word that was given."""
    return table[one_of(function, given, *table)]


def split_flags(
    function: str, arguments: Sequence[Value], known: Collection[str]
) -> tuple[list[Value], set[str]]:
    """Separate the text flags from the other arguments. 'all' stays in place, as a dimension."""
    rest: list[Value] = []
    flags: set[str] = set()
    for argument in arguments:
        if type(argument) is float or not is_text(argument):
            rest.append(argument)
        elif (flag := one_of(function, argument, *known)) == "all":
            rest.append(flag)
        else:
            flags.add(flag.replace("missing", "nan"))
    return rest, flags


def split_pairs(arguments: Sequence[Value]) -> tuple[Sequence[Value], Sequence[Value]]:
    """The arguments before the first text, and those from it on."""
    first = next((at for at, value in enumerate(arguments) if is_text(value)), len(arguments))
    return arguments[:first], arguments[first:]
