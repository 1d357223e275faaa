"""Checking a function's arguments: inputParser, validateattributes and the mustBe functions."""

import math
import sys
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from nntoolbox.matlab.core import (
    MatlabError,
    MatlabObject,
    Value,
    as_double,
    as_int,
    as_text,
    as_texts,
    builtin,
    call,
    describe,
    is_text,
    is_true,
    plain,
    shape_of,
    size_text,
)
from nntoolbox.matlab.core.feval import function_or_file
from nntoolbox.matlab.library.text.kinds import cell_row
from nntoolbox.messages import NotSupportedError, did_you_mean
from nntoolbox.values import Struct


class _Input(NamedTuple):
    kind: str  # "required", "optional" or "named"
    default: Value
    test: Value


class InputParser(MatlabObject):
    """The arguments that a function takes. It is a handle: every copy sees each change."""

    class_name = "inputParser"
    methods = ("addRequired", "addOptional", "addParameter", "addParamValue", "parse")

    def __init__(self) -> None:
        self.inputs: dict[str, _Input] = {}
        self.settings: dict[str, Value] = {
            "FunctionName": "",
            "CaseSensitive": False,
            "KeepUnmatched": False,
            "PartialMatching": True,
            "StructExpand": True,
        }

    def field(self, name: str) -> Value:
        if name == "Parameters":
            return cell_row(sorted(self.inputs))
        return self.settings[name] if name in self.settings else super().field(name)

    def with_field(self, name: str, value: Value) -> Value:
        self.field(name)
        self.settings[name] = value
        return self

    def _spelled(self, given: str) -> str | None:
        fold = str if is_true(self.settings["CaseSensitive"]) else str.lower
        names = [name for name, each in self.inputs.items() if each.kind != "required"]
        found = [name for name in names if fold(name) == fold(given)]
        if not found and is_true(self.settings["PartialMatching"]):
            found = [name for name in names if fold(name).startswith(fold(given))]
        return found[0] if len(found) == 1 else None

    def _positional(self, rest: list[Value]) -> dict[str, Value]:
        """Take the required and optional arguments from the front of `rest`."""
        given = {}
        for name, each in self.inputs.items():
            if each.kind == "required" and not rest:
                raise MatlabError(f"Not enough input arguments: '{name}' is required.")
            if each.kind == "named" or not rest:
                continue
            may_be_name = each.kind == "optional" and is_text(rest[0])
            if may_be_name and (
                each.test is None or (rest[1:] and self._spelled(as_text(rest[0])))
            ):
                break
            given[name] = rest.pop(0)
        return given

    def parse(self, arguments: tuple[Value, ...]) -> None:
        rest = list(arguments)
        given, unmatched = self._positional(rest), {}
        while rest:
            key = rest.pop(0)
            if isinstance(key, Struct) and is_true(self.settings["StructExpand"]):
                rest[:0] = [plain(part) for pair in vars(key).items() for part in pair]
            elif not is_text(key) or not rest:
                raise MatlabError("Named arguments come in pairs, each a name and then its value.")
            elif name := self._spelled(as_text(key)):
                given[name] = rest.pop(0)
            elif is_true(self.settings["KeepUnmatched"]):
                unmatched[as_text(key)] = rest.pop(0)
            else:
                hint = did_you_mean(as_text(key), list(self.inputs))
                raise MatlabError(f"'{as_text(key)}' is not a recognized parameter.{hint}")
        for name, value in given.items():
            test = self.inputs[name].test
            passes = None if test is None else call(test, value)
            if passes is not None and not is_true(passes):
                raise MatlabError(f"The value of '{name}' is invalid. It must satisfy {test}.")
        results = {name: given.get(name, self.inputs[name].default) for name in sorted(self.inputs)}
        self.settings["Results"], self.settings["Unmatched"] = Struct(results), Struct(unmatched)
        self.settings["UsingDefaults"] = cell_row(sorted(self.inputs.keys() - given.keys()))


def _as_parser(value: Value) -> InputParser:
    if not isinstance(value, InputParser):
        raise MatlabError(f"Expected an inputParser, but got {describe(value)}.")
    return value


@builtin
def inputParser() -> InputParser:
    """A parser that knows no arguments yet."""
    return InputParser()


@builtin(strings=True)
def addRequired(parser: Value, name: Value, test: Value = None) -> None:
    """Add an argument that must be given."""
    _as_parser(parser).inputs[as_text(name)] = _Input("required", None, test)


@builtin(strings=True)
def addOptional(parser: Value, name: Value, default: Value, test: Value = None) -> None:
    """Add an argument that is known by its position, and may be left out."""
    _as_parser(parser).inputs[as_text(name)] = _Input("optional", default, test)


@builtin(strings=True)
def addParameter(parser: Value, name: Value, default: Value, test: Value = None) -> None:
    """Add an argument that is given after its name."""
    _as_parser(parser).inputs[as_text(name)] = _Input("named", default, test)


addParamValue = builtin(addParameter, strings=True)


@builtin(strings=True)
def parse(parser: Value, *arguments: Value) -> None:
    """Match a call's arguments, and leave their values in the parser's Results."""
    _as_parser(parser).parse(arguments)


@builtin(strings=True)
def namedArguments(names: Value, defaults: Value, *pairs: Value) -> Struct:
    """The options of an ``arguments`` block: the defaults, updated from the pairs."""
    parser = InputParser()
    parser.inputs = {name: _Input("named", vars(defaults).get(name), None) for name in names}
    parser.parse(pairs)
    results = vars(parser.settings["Results"])
    return Struct({name: results[name] for name in names if results[name] is not None})


@builtin(strings=True)
def declaredSize(value: Value, size: Value, name: Value) -> Value:
    """An input in the size that an ``arguments`` block declares, in which NaN stands for a colon.

    As in MATLAB, a scalar is repeated, and a row becomes a column or a column a row.
    """
    wanted, shape = as_double(size).ravel().tolist(), shape_of(value)
    ones = (1,) * (len(wanted) - len(shape))

    def fits(extents: tuple[int, ...]) -> bool:
        pairs = zip(extents, wanted, strict=False)
        return len(extents) == len(wanted) and all(n == m or math.isnan(m) for n, m in pairs)

    if fits(shape + ones):
        return value
    if shape == (1, 1):
        return call("repmat", value, [1.0 if math.isnan(m) else m for m in wanted])
    if len(shape) == 2 and 1 in shape and fits(shape[::-1]):
        return call("transpose", value)
    if shape == (0, 0) and len(wanted) == 2 and 1 in wanted and any(map(math.isnan, wanted)):
        return call("reshape", value, [0.0 if math.isnan(m) else m for m in wanted])
    declared = ",".join(":" if math.isnan(m) else f"{m:g}" for m in wanted)
    raise MatlabError(f"'{as_text(name)}' must have the size ({declared}), not {size_text(value)}.")


@builtin
def declaredInputs(function: Value) -> int:
    """MATLAB's ``nargin(f)``: how many arguments f names, negated if the last is varargin."""
    text = as_text(function) if is_text(function) else function.text
    target = function.function if text.startswith("@") else function_or_file(text)
    if "declared_inputs" not in vars(target):
        raise NotSupportedError("nargin(f) is supported for the script's own functions only.")
    return vars(target)["declared_inputs"]


@builtin
def inputname(number: Value, *, argument_names: list[str] | None = None) -> str:
    """The caller's variable that was passed as this argument, or nothing for an expression."""
    if argument_names is None:
        raise NotSupportedError(
            "inputname is supported only in a function that is called by its own name: "
            "not through a handle, feval or eval."
        )
    place = as_int(number)
    if place < 1:
        raise MatlabError(f"inputname: arguments count from 1, so there is no number {place}.")
    return "".join(argument_names[place - 1 : place])


class Cleanup(MatlabObject):
    """Calls a function once no variable holds it any longer."""

    class_name = "onCleanup"

    def __init__(self, task: Value) -> None:
        self.task = task

    def __del__(self) -> None:
        if not sys.is_finalizing():
            call(self.task, nargout=0)


@builtin
def onCleanup(task: Value) -> Cleanup:
    """An object that calls a function when the function that holds it ends."""
    return Cleanup(task)


_OF_WHOLE = ("scalar", "vector", "row", "column", "real", "numeric")
_OF_ELEMENTS: dict[str, Callable[[np.ndarray], np.ndarray]] = {
    "positive": lambda x: x > 0,
    "negative": lambda x: x < 0,
    "nonnegative": lambda x: x >= 0,
    "nonpositive": lambda x: x <= 0,
    "nonzero": lambda x: x != 0,
    "integer": lambda x: x % 1 == 0,
    "binary": lambda x: (x == 0) | (x == 1),
    "finite": np.isfinite,
    "nonnan": lambda x: ~np.isnan(x),
}
_COMPARISONS = {">": "gt", ">=": "ge", "<": "lt", "<=": "le"}


def _has(value: Value, attribute: str, rest: list[Value]) -> bool:
    """Whether the value has an attribute, which takes its number from `rest` if it needs one."""
    shape = shape_of(value)
    if attribute in _OF_WHOLE:
        return is_true(call(f"is{attribute}", value))
    if attribute in _OF_ELEMENTS:
        return bool(_OF_ELEMENTS[attribute](as_double(value)).all())
    if attribute in _COMPARISONS:
        return bool(np.all(call(_COMPARISONS[attribute], value, rest.pop(0))))
    if attribute in ("numel", "nrows", "ncols"):
        counts = {"numel": np.prod(shape), "nrows": shape[0], "ncols": shape[1]}
        return bool(counts[attribute] == rest.pop(0))
    others = {"nonempty": 0 not in shape, "2d": len(shape) == 2, "square": shape == shape[:1] * 2}
    if attribute not in others:
        raise NotSupportedError(f"validateattributes: {attribute!r} is not supported.")
    return others[attribute]


@builtin(strings=True)
def validateattributes(value: Value, classes: Value, attributes: Value, *names: Value) -> None:
    """Fail unless the value is of one of the classes, and has all the attributes."""
    subject = as_text(names[1]) if len(names) > 1 else "input"
    kinds = as_texts(classes)
    if kinds and not any(call("isa", value, kind) for kind in kinds):
        raise MatlabError(f"Expected {subject} to be {' or '.join(kinds)}, not {describe(value)}.")
    rest = list(map(plain, attributes))
    while rest:
        if not _has(value, attribute := as_text(rest.pop(0)), rest):
            raise MatlabError(f"Expected {subject} to be {attribute}.")


def _must_be(attribute: str) -> Callable[[Value], None]:
    def check(value: Value) -> None:
        """Fail unless the value is what the function's name says."""
        if not _has(value, attribute, []):
            raise MatlabError(f"Value must be {attribute}.")

    return check


mustBePositive = builtin(_must_be("positive"))
mustBeNonnegative = builtin(_must_be("nonnegative"))
mustBeInteger = builtin(_must_be("integer"))
mustBeFinite = builtin(_must_be("finite"))
mustBeNumeric = builtin(_must_be("numeric"))
mustBeReal = builtin(_must_be("real"))
mustBeNonempty = builtin(_must_be("nonempty"))
mustBeVector = builtin(_must_be("vector"))


@builtin
def mustBeMember(value: Value, allowed: Value) -> None:
    """Fail unless each element is one of those allowed."""
    if not np.all(call("ismember", value, allowed)):
        raise MatlabError("Value must be a member of the set that is allowed.")
