"""MATLAB's names for the learning rules, with their parameters."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from nntoolbox.engine.rules.formulas import constants


class LearningRule(NamedTuple):
    constant: int  # of `engine.rules.formulas.constants`
    defaults: Mapping[str, Any]  # its learnParam
    reads: str  # the arguments that it needs when it is called by itself


RULES = {
    "": LearningRule(constants.FIXED, {}, ""),
    "learngd": LearningRule(constants.GRADIENT_DESCENT, {"lr": 0.01}, "gw"),
    "learngdm": LearningRule(constants.GRADIENT_DESCENT, {"lr": 0.01, "mc": 0.9}, "gw"),
    "learnp": LearningRule(constants.PERCEPTRON, {}, "p e"),
    "learnpn": LearningRule(constants.NORMALIZED_PERCEPTRON, {}, "p e"),
    "learnwh": LearningRule(constants.WIDROW_HOFF, {"lr": 0.01}, "p e"),
    "learnh": LearningRule(constants.HEBB, {"lr": 0.01}, "p a"),
    "learnhd": LearningRule(constants.HEBB, {"dr": 0.01, "lr": 0.1}, "w p a"),
    "learnis": LearningRule(constants.INSTAR, {"lr": 0.5}, "w p a"),
    "learnos": LearningRule(constants.OUTSTAR, {"lr": 0.5}, "w p a"),
    "learnk": LearningRule(constants.KOHONEN, {"lr": 0.01}, "w p a"),
    "learncon": LearningRule(constants.CONSCIENCE, {"lr": 0.001}, "w a"),
    "learnlv1": LearningRule(constants.LVQ_WINNER, {"lr": 0.01}, "w p a ga"),
    "learnlv2": LearningRule(constants.LVQ_TWO_NEAREST, {"lr": 0.01, "window": 0.25}, "w p n ga"),
    "learnsom": LearningRule(
        constants.SEQUENTIAL_MAP,
        {"order_lr": 0.9, "order_steps": 1000, "tune_lr": 0.02, "tune_nd": 1},
        "w p a d",
    ),
    "learnsomb": LearningRule(
        constants.BATCH_MAP, {"init_neighborhood": 3, "steps": 1000}, "w p a d"
    ),
}

_ENGINE_NAMES = {
    "lr": "rate",
    "mc": "momentum",
    "dr": "decay",
    "window": "window",
    "order_lr": "rate",
    "order_steps": "ordering_steps",
    "tune_lr": "tuning_rate",
    "tune_nd": "tuning_radius",
    "init_neighborhood": "initial_radius",
    "steps": "ordering_steps",
}


def engine_settings(parameters: Mapping[str, Any]) -> dict[str, float]:
    """A checked learnParam under the names of `engine.rules.formulas.state.Settings`."""
    return {_ENGINE_NAMES[name]: float(value) for name, value in parameters.items()}
