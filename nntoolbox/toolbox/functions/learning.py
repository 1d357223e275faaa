"""The learning functions, called by themselves.

All take the same arguments, and leave the weights alone: they return the change.
"""

from __future__ import annotations

from typing import Any, Protocol

import numpy as np

from nntoolbox.engine.memory import plain_matrix
from nntoolbox.engine.rules.formulas import constants, dispatch
from nntoolbox.engine.rules.formulas.state import Response, RuleState, Settings
from nntoolbox.engine.rules.random_numbers.uniforms import Uniforms
from nntoolbox.engine.task import Floats
from nntoolbox.streams import session
from nntoolbox.toolbox.arguments import as_fields, as_matrix, as_number, outputs, size_text
from nntoolbox.toolbox.arguments.aliases import DataLike
from nntoolbox.toolbox.functions.learning_help import docstring
from nntoolbox.toolbox.functions.learning_rules import RULES, engine_settings
from nntoolbox.toolbox.model.parameters import Group, plain_value
from nntoolbox.toolbox.releases import current_release
from nntoolbox.values import Cell, Struct

_ARGUMENTS = ("w", "p", "z", "n", "a", "t", "e", "gw", "ga", "d", "lp", "ls")
# What the rows and the columns of each matrix stand for.
_SIZES = {
    **dict.fromkeys(("w", "gw"), ("neuron", "input")),
    **dict.fromkeys(("n", "a", "e", "ga"), ("neuron", "sample")),
    "p": ("input", "sample"),
    "d": ("neuron", "neuron"),
}

# Before 1998 these two took only a few arguments, and also gave the change of the bias.
_OLD_FORMS = {"learnp": ("p", "e"), "learnwh": ("p", "e", "lr")}


class LearningFunction(Protocol):
    def __call__(self, *arguments: Any, nargout: int | None = None, **named: Any) -> Any: ...


def _function(name: str) -> LearningFunction:
    def function(*arguments: Any, nargout: int | None = None, **named: Any) -> Any:
        if len(arguments) == 1 and isinstance(arguments[0], str):
            return _answer(name, arguments[0])
        if name in _OLD_FORMS and len(arguments) == len(_OLD_FORMS[name]) and not named:
            return outputs(name, _in_old_form(name, *arguments), nargout)
        return outputs(name, _change(name, _by_name(name, arguments, named)), nargout)

    function.__name__ = function.__qualname__ = name
    function.__doc__ = docstring(name)
    return function


def _in_old_form(
    name: str, p: DataLike, e: DataLike, lr: float | None = None
) -> tuple[Floats, Floats]:
    given = {"e": e, "lp": None if lr is None else {"lr": lr}}
    ones = np.ones((1, as_matrix(e, name, "e").shape[1]))
    return _change(name, {**given, "p": p})[0], _change(name, {**given, "p": ones})[0]


def _answer(name: str, question: str) -> Any:
    rule = RULES[name]
    if question in ("pdefaults", "defaultParam"):
        return Struct(rule.defaults)
    if question in ("pnames", "parameterNames"):
        return Cell(rule.defaults)
    if question in ("needg", "needsGradient"):
        return rule.constant in constants.NEED_GRADIENTS
    raise ValueError(f"{name}: expected 'pdefaults', 'pnames' or 'needg', but got {question!r}.")


def _by_name(name: str, arguments: tuple[Any, ...], named: dict[str, Any]) -> dict[str, Any]:
    given = dict(zip(_ARGUMENTS, arguments, strict=False)) | named
    missing = [needed for needed in RULES[name].reads.split() if needed not in given]
    if missing or len(arguments) > len(_ARGUMENTS) or not set(named) <= set(_ARGUMENTS):
        lacks = f", and no {missing[0]}" if missing else ""
        raise TypeError(
            f"{name} takes ({', '.join(_ARGUMENTS)}), but got {len(arguments) + len(named)} "
            f"arguments{lacks}. Give [] for those that it does not use."
        )
    return given


@np.errstate(all="ignore")
def _change(name: str, given: dict[str, Any]) -> tuple[Floats, Any]:
    rule = RULES[name]
    matrices, counts = _checked_matrices(name, given)
    inputs, neurons, samples = counts["input"], counts["neuron"], counts["sample"]
    fields = as_fields(given.get("lp"), name, "lp")
    group = Group("lp", name, rule.defaults, current_release())
    parameters = group.in_force({field: plain_value(value) for field, value in fields.items()})

    weights = matrices["w"].T if "w" in matrices else np.zeros((inputs, neurons))
    change, settings = np.zeros((inputs, neurons)), Settings(**engine_settings(parameters))
    state = dispatch.new_state(
        rule.constant, settings, weights, change, matrices.get("d"), plain_matrix
    )
    if "gw" in matrices:
        state.gradient[:] = -matrices["gw"].T
    _restore(name, state, given.get("ls"))

    zeros = np.zeros((neurons, samples))
    response = Response(
        net_inputs=matrices.get("n", zeros).T,
        outputs=matrices.get("a", zeros).T,
        errors=matrices.get("e", zeros).T,
        output_gradients=matrices.get("ga", zeros).T,
        strengths=np.zeros((samples, neurons)),
        numbers=np.arange(float(neurons)),
        winners=np.zeros(0, np.int64),
        competitive=False,
    )
    uniforms = session.current().uniform(neurons * samples * (rule.constant == constants.BATCH_MAP))
    sources = matrices["p"].T if "p" in matrices else np.ones((samples, inputs))
    dispatch.learn(state, response, sources, Uniforms(uniforms))
    dispatch.finish(state, response)
    return change.T, _state(name, state)


def _checked_matrices(name: str, given: dict[str, Any]) -> tuple[dict[str, Floats], dict[str, int]]:
    """The matrices that a rule reads, and the numbers of neurons, inputs and samples."""
    matrices: dict[str, Floats] = {}
    counts = {"input": 1} if name == "learncon" else {}
    for argument in RULES[name].reads.split():
        matrix = matrices[argument] = as_matrix(given[argument], name, argument)
        for unit, count in zip(_SIZES[argument], matrix.shape, strict=True):
            if counts.setdefault(unit, count) != count:
                sizes = ", ".join(f"{key} is {size_text(one)}" for key, one in matrices.items())
                rows, columns = _SIZES[argument]
                raise ValueError(
                    f"{name}: {argument} needs a row for each {rows} and a column for each "
                    f"{columns}, but the sizes disagree: {sizes}."
                )
    return matrices, {"sample": 1, **counts}


def _restore(name: str, state: RuleState, ls: Any) -> None:
    fields = as_fields(ls, name, "ls")
    if "step" in fields:
        state.updates = as_number(fields["step"], name, "ls.step")
    if name == "learngdm" and "dw" in fields:
        previous = as_matrix(fields["dw"], name, "ls.dw").T
        if previous.shape != state.step.shape:
            raise ValueError(f"{name}: ls comes from a gw of another size. Start with an empty ls.")
        state.step[:], state.updates = previous, 1.0


def _state(name: str, state: RuleState) -> Any:
    if name == "learngdm":
        return Struct(dw=state.step.T)
    if name == "learnsom":
        return Struct(step=state.updates, nd_max=state.largest_distance)
    if name == "learnsomb":
        return Struct(step=state.updates)
    return np.zeros((0, 0))


learngd = _function("learngd")
learngdm = _function("learngdm")
learnp = _function("learnp")
learnpn = _function("learnpn")
learnwh = _function("learnwh")
learnh = _function("learnh")
learnhd = _function("learnhd")
learnis = _function("learnis")
learnos = _function("learnos")
learnk = _function("learnk")
learncon = _function("learncon")
learnlv1 = _function("learnlv1")
learnlv2 = _function("learnlv2")
learnsom = _function("learnsom")
learnsomb = _function("learnsomb")
