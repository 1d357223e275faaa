"""The training methods, a file each. `loop.Method` says what a method is."""

import functools
import importlib

from nntoolbox.engine.loop import Method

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

# Usual settings of all the methods, with which compiled code is tried against NumPy.
EXAMPLE_SETTINGS = {
    "learning_rate": 0.05,
    "momentum": 0.9,
    "rate_increase": 1.05,
    "rate_decrease": 0.7,
    "max_rise": 1.04,
    "initial_step": 0.07,
    "step_increase": 1.2,
    "step_decrease": 0.5,
    "max_step": 50,
    "min_step": 1e-6,
    "damping": 0.5,
    "damping_decrease": 0.5,
    "damping_increase": 10,
    "max_damping": 1e10,
    "probe_length": 0.01,
    "search": 0,
    "sufficient_decrease": 0.001,
    "flatness": 0.1,
    "tolerance_scale": 20,
    "margin": 0.1,
    "least_shrink": 0.1,
    "most_shrink": 0.5,
}


@functools.cache
def find_method(name: str) -> type[Method]:
    return getattr(importlib.import_module(f"{__name__}.{name}"), METHODS[name])
