"""The training methods, a file each. `loop.Method` says what a method is."""

import dataclasses
import functools
import importlib
from collections.abc import Callable
from typing import Any

from nntoolbox.engine.loop import Method
from nntoolbox.engine.memory import padded_matrix, padded_vector
from nntoolbox.engine.primitives import Pair, Square, Vector

# The module of each method, which is also its name, and its class there.
METHODS = {
    "gradient_descent": "GradientDescent",
    "momentum": "Momentum",
    "adaptive_rate": "AdaptiveRate",
    "adaptive_momentum": "AdaptiveMomentum",
    "rprop": "Rprop",
    "levenberg_marquardt": "LevenbergMarquardt",
    "bayesian_regularization": "BayesianRegularization",
    "scaled_conjugate_gradient": "ScaledConjugateGradient",
    "bfgs": "Bfgs",
    "one_step_secant": "OneStepSecant",
    "fletcher_reeves": "FletcherReeves",
    "polak_ribiere": "PolakRibiere",
    "powell_beale": "PowellBeale",
}

_ARRAYS: dict[Any, Callable[[int], Any]] = {
    Vector: padded_vector,
    Square: lambda count: padded_matrix(count, count),
    Pair: lambda count: padded_matrix(2, count),
}


@functools.cache
def find_method(name: str) -> type[Method]:
    return getattr(importlib.import_module(f"{__name__}.{name}"), METHODS[name])


def blank(kind: Any, weight_count: int, **given: Any) -> Any:
    """A method or another record, with zeros for the arrays and settings that are not given."""

    def zero(annotation: Any) -> Any:
        if annotation in _ARRAYS:
            return _ARRAYS[annotation](weight_count)
        return blank(annotation, weight_count) if dataclasses.is_dataclass(annotation) else 0

    for field in dataclasses.fields(kind):
        if field.default is dataclasses.MISSING and field.name not in given:
            given[field.name] = zero(field.type)
    return kind(**given)
