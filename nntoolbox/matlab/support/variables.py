"""Making the values that variables hold."""

import functools
from typing import Any, NoReturn

from nntoolbox.matlab.core.array import Array, BoundMethod, Holder, Matrix, boxed, wrapped
from nntoolbox.matlab.core.conversion import as_numbers, as_text, is_text, is_true
from nntoolbox.matlab.core.errors import MatlabError
from nntoolbox.matlab.core.library_calls import plain_arguments
from nntoolbox.matlab.core.objects import MatlabObject, NoValue, StringArray, Value
from nntoolbox.matlab.core.plain_values import EMPTY, NOTHING, count_of, is_empty, plain
from nntoolbox.matlab.core.registry import missing_function
from nntoolbox.matlab.core.scalars import REAL
from nntoolbox.values import Cell


class NamedFunction(functools.partial[Any]):
    """The function that a name stands for, in a place where it might have been a variable."""

    def __getitem__(self, key: Any) -> NoReturn:
        raise missing_function(self.func.__name__)


def array(value: Any = NOTHING) -> Array:
    """A value that follows MATLAB's rules, from a number, a text, a list of rows or an array.

    Without an argument, it is an empty one that takes the class of what is first stored in it.

    Examples
    --------
    >>> print(array([[1, 2], [3, 4]]) @ array([1, 1]).T)
         3
         7
    """
    return boxed(NOTHING) if value is NOTHING else copy(value)


def copy(value: Any) -> Array:
    """MATLAB's ``b = a``: later changes to one do not reach the other. It takes constant time.

    Examples
    --------
    >>> a = array([1, 2])
    >>> b = copy(a)
    >>> b[1] = 9
    >>> print(a)
         1     2
    """
    value = plain(value)
    return boxed(EMPTY if value is NOTHING else value)


def value_of(value: Any) -> Any:
    """The one value that an assignment takes from what may be several, or none at all.

    Examples
    --------
    >>> value_of(cell_of([4, 5]).cells[:])
    4.0
    """
    if type(value) is Holder or type(value) is BoundMethod:
        return wrapped(plain(value))
    return value() if type(value) is NamedFunction else value


def unassigned(*names: str) -> Any:
    """Variables that do not exist yet: reading one is an error, and assigning into it makes it.

    Examples
    --------
    >>> errors = unassigned("errors")
    >>> errors[2] = 5
    >>> print(errors)
         0     5
    """
    variables = [boxed(NoValue(name)) for name in names]
    return variables[0] if len(names) == 1 else variables


def existing(value: Any) -> Array:
    """A variable that is about to be assigned into, or ``[]`` if it has no value yet.

    Examples
    --------
    >>> x = existing(None)
    >>> x[2] = 5
    >>> print(x)
         0     5
    """
    if type(value) is Holder and type(value._value) is NoValue:
        return boxed(value._value)
    return array() if value is None else array(value)


def is_true_scalar(value: Any) -> bool:
    """Whether the left side of ``|`` in a test decides it, so that the right side is skipped.

    Examples
    --------
    >>> is_true_scalar(1), is_true_scalar([1, 1])
    (True, False)
    """
    return type(value) is not Matrix and count_of(value) == 1 and is_true(value)


def is_false_scalar(value: Any) -> bool:
    """Whether the left side of ``&`` in a test decides it, so that the right side is skipped.

    Examples
    --------
    >>> is_false_scalar(0), is_false_scalar([0, 0])
    (True, False)
    """
    return type(value) is not Matrix and count_of(value) == 1 and not is_true(value)


def cell_of(*rows: list[Any]) -> Array:
    """MATLAB's ``{a, b; c, d}``, given row by row.

    Examples
    --------
    >>> print(cell_of([1, "one"], [2, "two"]).cells[2, 2])
    two
    """
    filled = [entries for entries in map(plain_arguments, rows) if entries]
    if len(set(map(len, filled))) > 1:
        counts = " and ".join(map(str, dict.fromkeys(map(len, filled))))
        raise MatlabError(f"The rows of a cell array must be equally long, not {counts}.")
    columns = list(zip(*filled, strict=True))
    return boxed(
        Cell((entry for column in columns for entry in column), (len(filled), len(columns)))
    )


def spread(values: Any, count: int) -> list[Any]:
    """The first values of a comma-separated list, for ``[a, b] = c{:}``.

    Examples
    --------
    >>> spread(cell_of([1, 2, 3]).cells[:], 2)
    [1.0, 2.0]
    """
    entries = plain_arguments([values])
    if len(entries) < count:
        raise MatlabError(f"{count} values are assigned, but the right side gives {len(entries)}.")
    return list(map(wrapped, entries[:count]))


def matches(subject: Any, label: Any) -> bool:
    """Whether the value of a ``switch`` selects this ``case``.

    Examples
    --------
    >>> matches("lm", ["gd", "lm"]), matches(2, 3)
    (True, False)
    """
    if type(subject) in REAL and type(label) in REAL:
        return subject == label
    subject, label = plain(subject), plain(label)
    if type(subject) is type(label) is str:
        return subject == label
    if isinstance(label, Cell | StringArray) and not is_text(label):
        return any(matches(subject, each) for each in label)
    return _selects(subject, label)


def _selects(subject: Value, label: Value) -> bool:
    if isinstance(subject, MatlabObject):
        return plain(subject.operate("eq", subject, label)) is True
    if is_text(subject) or is_text(label):
        return is_text(subject) and is_text(label) and as_text(subject) == as_text(label)
    if count_of(subject) > 1 or isinstance(subject, Cell):
        raise MatlabError("switch needs one number or one text.")
    if is_empty(subject) or count_of(label) != 1:
        return is_empty(subject) and is_empty(label)
    return bool(as_numbers(subject) == as_numbers(label))
