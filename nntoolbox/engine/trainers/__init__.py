"""The training methods, a file each. `loop.Method` says what a method is."""

import dataclasses
import functools
import importlib
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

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


def make_method(kind: Any, settings: Mapping[str, float], weight_count: int) -> Any:
    """Make a method, or a record inside one.

    Arrays start as zeros. Numbers without a default are settings.
    """
    return kind(*[make(settings, weight_count) for make in _makers(kind)])


@functools.cache
def _makers(kind: type[Any]) -> list[Callable[[Mapping[str, float], int], Any]]:
    def maker(field: dataclasses.Field[Any]) -> Callable[[Mapping[str, float], int], Any]:
        if field.type in _ARRAYS:
            allocate = _ARRAYS[field.type]
            return lambda settings, count: allocate(count)
        if isinstance(field.type, type) and dataclasses.is_dataclass(field.type):
            return functools.partial(make_method, field.type)
        # NumPy's floats overflow and divide by zero as compiled code does, where Python's raise.
        convert = int if field.type is int else np.float64
        return lambda settings, count: convert(settings[field.name])

    fields = dataclasses.fields(kind)
    return [maker(field) for field in fields if field.default is dataclasses.MISSING]
