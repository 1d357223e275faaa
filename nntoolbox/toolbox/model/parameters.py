"""The parameter structures: trainParam, performParam, divideParam and the rest.

Each is a dict that is replaced, never edited, so that copies of a network can share it.
"""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from nntoolbox import spelling
from nntoolbox.messages import nearest, warn
from nntoolbox.toolbox.arguments import as_fields
from nntoolbox.toolbox.arguments.function_names import function_name
from nntoolbox.toolbox.arguments.name_value import in_any_case
from nntoolbox.toolbox.data.division import DIVISIONS
from nntoolbox.toolbox.functions.learning_rules import RULES
from nntoolbox.toolbox.releases import Release
from nntoolbox.toolbox.trainers.trainer_table import (
    CHOICES,
    PARAMETERS,
    RULE_TRAINERS,
    SWITCH,
    whole_from,
)
from nntoolbox.values import IndexList, Struct

Parameters = Mapping[str, Any]

INDEX_LISTS = ("trainInd", "valInd", "testInd")
LEARN_DEFAULTS: dict[str, Parameters] = {name: rule.defaults for name, rule in RULES.items()}
ADAPT_DEFAULTS: dict[str, Parameters] = {"": {}, "trains": {"passes": 1}, "adaptwb": {"passes": 1}}

# Modern fields, which a toolbox 4 network honours as well.
_BORROWED = {
    "trainParam": ("showWindow", "showCommandLine"),
    "performParam": ("regularization", "normalization"),
}
_DIVIDE_DEFAULTS = {name: division.fields for name, division in DIVISIONS.items()}
_FROM_ZERO = whole_from(0)
_COUNTS = ("epochs", "show", "max_fail", "mem_reduc", "passes")
_LOOK_ALIKES = str.maketrans("I1", "ll")


class Group(NamedTuple):
    """One parameter structure of a network, such as the trainParam of traingd."""

    label: str
    function: str
    defaults: Parameters | None  # None for a function that we lack, in a loaded network
    release: Release

    def field_name(self, name: str, current: Parameters) -> str:
        """The field that `name` reaches under the release's rule for letter case."""
        if name in current or not (self.release.ignores_case or name.islower()):
            return name
        return in_any_case(name, [*current, *_BORROWED.get(self.label, ())]) or name

    def edited(self, current: Parameters, name: str, value: object) -> Parameters:
        """The structure after ``structure.name = value``."""
        name = self.field_name(name, current)
        value = plain_value(value)
        if self.defaults is not None and not self._uses(name):
            self._report_unused(name, current)
        elif self.release.checks_on_assignment or name in INDEX_LISTS:
            value = self._checked(name, value)
        return {**current, name: value}

    def replaced(self, current: Parameters, fields: Any) -> Parameters:
        """The structure after a whole one is assigned. Fields left out return to their defaults."""
        result = self.defaults or {}
        for name, value in as_fields(fields, self.label, "the value").items():
            if name in current and current[name] is value:
                result = {**result, name: value}
            else:
                result = self.edited(result, name, value)
        return result

    def in_force(self, current: Parameters) -> Parameters:
        """The values that the function will use, each within its range."""
        defaults = self.defaults or {}
        if current is defaults:
            return defaults
        result = dict(defaults)
        for name, value in current.items():
            if (name not in defaults or value is not defaults[name]) and self._uses(name):
                result[name] = self._checked(name, value)
        return result

    def _uses(self, name: str) -> bool:
        return name in (self.defaults or ()) or name in _BORROWED.get(self.label, ())

    def _checked(self, name: str, value: object) -> Any:
        if name in INDEX_LISTS:
            return _index_list(value, f"{self.label}.{name}")
        if name in CHOICES:
            return function_name(value, CHOICES[name], f"{self.label}.{name}")
        if name not in PARAMETERS:
            return value
        rule = PARAMETERS[name][0]
        if (name == "epochs" and self.release.allows_no_epochs) or (
            name == "max_fail" and self.defaults and self.defaults[name] == 0
        ):
            rule = _FROM_ZERO
        if not isinstance(value, int | float) or not rule.holds(value):
            is_xor = type(value) is int and value < -1  # 10^-5 is -15
            hint = spelling.spelled(" In Python, 10^-5 is written 1e-5.") if is_xor else ""
            raise ValueError(
                f"{self.label}.{name} must be {rule.wording}, "
                f"but it is {spelling.literal(value)}.{hint}"
            )
        return value

    def _report_unused(self, name: str, current: Parameters) -> None:
        if self.label == "performParam" and not self.release.checks_on_assignment:
            hint = " Set net.performFcn = 'msereg' first." if name == "ratio" else ""
            raise AttributeError(f"performParam has no field {name!r} under {self.function}.{hint}")
        ignored = f"{self.label}.{name} is ignored"
        if meant := self._meant_by(name):
            kept = f" It is still {current[meant]}." if meant in current else ""
            warn(f"{ignored}: {name!r} is not a legal parameter. Did you mean {meant!r}?{kept}")
        elif not self.function:
            owner = self.label.replace("Param", "Fcn")
            warn(f"{ignored}, because {owner} is empty. Set {owner} first.")
        elif self.function in RULE_TRAINERS and name == "lr":
            warn(
                f"{ignored}, as in MATLAB: under {self.function} each weight and bias has its own. "
                f"Set net.inputWeights{spelling.braces('1, 1')}.learnParam.lr, "
                "and the same for any others."
            )
        elif owners := self._owners(name):
            warn(f"{ignored}: {self.function} has no such parameter. It belongs to {owners}.")
        else:
            own = ", ".join(self.defaults or ()) or "none"
            warn(f"{ignored}: {name!r} is not a legal parameter. {self.function} has {own}.")

    def _meant_by(self, name: str) -> str | None:
        """The field that `name` most likely misspells, unless it is another function's."""
        own = [*(self.defaults or ()), *_BORROWED.get(self.label, ())]
        spellings = (
            name,
            name.translate(_LOOK_ALIKES),
            name.replace("_step", "step"),
            name.replace("step", "_step"),
        )
        for variant in spellings:
            if field := in_any_case(variant, own):
                return field
        if in_any_case(name, [*PARAMETERS, *CHOICES, *INDEX_LISTS]):
            return None
        return nearest(name, own)

    def _owners(self, name: str) -> str:
        """The functions of this structure's kind that do have the field, listed."""
        tables = {"trainParam": self.release.trainer_defaults, "divideParam": _DIVIDE_DEFAULTS}
        table = tables.get(self.label, {})
        return ", ".join(function for function, own in table.items() if in_any_case(name, own))


def plain_value(value: object) -> Any:
    """A Python number for any kind of scalar, a copy for an array, and the rest as it is."""
    if type(value) in (int, float, bool, str, IndexList) or not hasattr(value, "__array__"):
        return value
    array = np.array(value)
    return array.item() if array.size == 1 else array


def _index_list(value: object, what: str) -> IndexList:
    numbers = np.asarray([] if value is None else value).ravel("F")
    if (
        numbers.dtype.kind not in "iuf"
        or (numbers < 1).any()
        or (np.floor(numbers) != numbers).any()
    ):
        raise ValueError(
            f"{what} must hold sample numbers that count from 1, as in MATLAB."
            + spelling.spelled(
                " Add 1 to NumPy indices; for a mask write np.flatnonzero(mask) + 1."
            )
        )
    return IndexList(numbers)


def plain_fields(structure: object) -> dict[str, Any]:
    """The fields of a parameter structure that was read from a file, in their usual types."""
    fields = dict(vars(structure)) if isinstance(structure, Struct) else {}
    for name, value in fields.items():
        value = plain_value(value)
        rule = PARAMETERS[name][0] if name in PARAMETERS else None
        if name in INDEX_LISTS:
            value = IndexList(np.ravel(() if value is None else value))
        elif rule is SWITCH and isinstance(value, int | float):
            value = bool(value)
        elif name in _COUNTS and isinstance(value, float) and value.is_integer():
            value = int(value)
        fields[name] = value
    return fields
