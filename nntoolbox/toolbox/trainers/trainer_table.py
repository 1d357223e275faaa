"""What each of MATLAB's trainers is in the engine, and which values its parameters may take."""

import functools
import importlib
from collections.abc import Callable
from math import inf, isfinite
from typing import Any, NamedTuple


class Method(NamedTuple):
    """A trainer as the engine knows it."""

    path: str  # its module in `engine.trainers`, and its class there
    series: tuple[str, ...] = ()  # what it adds to `tr`
    uses_jacobian: bool = False
    searches: bool = False


METHODS = {
    "traingd": Method("gradient_descent.GradientDescent"),
    "traingdm": Method("momentum.Momentum"),
    "traingda": Method("adaptive_rate.AdaptiveRate", ("lr",)),
    "traingdx": Method("adaptive_momentum.AdaptiveMomentum", ("lr",)),
    "trainrp": Method("rprop.Rprop"),
    "trainlm": Method("levenberg_marquardt.LevenbergMarquardt", ("mu",), uses_jacobian=True),
    "trainbr": Method(
        "bayesian_regularization.BayesianRegularization",
        ("mu", "gamk", "ssX"),
        uses_jacobian=True,
    ),
    "trainscg": Method("scaled_conjugate_gradient.ScaledConjugateGradient"),
    "trainbfg": Method("bfgs.Bfgs", searches=True),
    "trainoss": Method("one_step_secant.OneStepSecant", searches=True),
    "traincgf": Method("fletcher_reeves.FletcherReeves", searches=True),
    "traincgp": Method("polak_ribiere.PolakRibiere", searches=True),
    "traincgb": Method("powell_beale.PowellBeale", searches=True),
}
# These apply the learnFcn of each weight and bias. trainbuwb is toolbox 6's name for trainbu.
RULE_TRAINERS = ("trainb", "trainbu", "trainbuwb", "trainc", "trainr", "trainru", "trains")


@functools.cache
def engine_class(trainer: str) -> Any:
    """Only the trainer in use is imported, since all thirteen would slow down every start."""
    module, name = METHODS[trainer].path.split(".")
    return getattr(importlib.import_module(f"nntoolbox.engine.trainers.{module}"), name)


class Rule(NamedTuple):
    """The numbers that a parameter accepts."""

    holds: Callable[[float], bool]
    wording: str


def whole_from(least: int) -> Rule:
    return Rule(
        lambda value: value >= least and (value == inf or value % 1 == 0),
        f"a whole number, {least} or more",
    )


NOT_NEGATIVE = Rule(lambda value: value >= 0, "a number, 0 or more")
POSITIVE = Rule(lambda value: value > 0, "a number above 0")
FRACTION = Rule(lambda value: 0 <= value <= 1, "a number from 0 to 1")
GROWTH = Rule(lambda value: value >= 1, "a number, 1 or more")
SWITCH = Rule(lambda value: value in (0, 1), "true or false")
INTERVAL = Rule(
    lambda value: not isfinite(value) or (value >= 1 and value % 1 == 0),
    "a whole number, 1 or more, or NaN for silence",
)

# MATLAB's name: the rule, and the engine's name if the parameter is one of a method's settings.
PARAMETERS: dict[str, tuple[Rule, str | None]] = {
    "epochs": (whole_from(1), None),
    "goal": (NOT_NEGATIVE, None),
    "time": (NOT_NEGATIVE, None),
    "min_grad": (NOT_NEGATIVE, None),
    "max_fail": (whole_from(1), None),
    "show": (INTERVAL, None),
    "showWindow": (SWITCH, None),
    "showCommandLine": (SWITCH, None),
    "lr": (NOT_NEGATIVE, "learning_rate"),
    "mc": (FRACTION, "momentum"),
    "lr_inc": (GROWTH, "rate_increase"),
    "lr_dec": (FRACTION, "rate_decrease"),
    "max_perf_inc": (GROWTH, "max_rise"),
    "delta0": (POSITIVE, "initial_step"),
    "delt_inc": (GROWTH, "step_increase"),
    "delt_dec": (FRACTION, "step_decrease"),
    "deltamax": (POSITIVE, "max_step"),
    "mu": (POSITIVE, "damping"),
    "mu_dec": (FRACTION, "damping_decrease"),
    "mu_inc": (GROWTH, "damping_increase"),
    "mu_max": (POSITIVE, "max_damping"),
    "mem_reduc": (whole_from(1), None),
    "sigma": (POSITIVE, "probe_length"),
    "lambda": (POSITIVE, "damping"),
    "scale_tol": (POSITIVE, "tolerance_scale"),
    "alpha": (FRACTION, "sufficient_decrease"),
    "beta": (FRACTION, "flatness"),
    "delta": (POSITIVE, "initial_step"),
    "gama": (FRACTION, "margin"),
    "low_lim": (FRACTION, "least_shrink"),
    "up_lim": (FRACTION, "most_shrink"),
    "maxstep": (POSITIVE, "max_step"),
    "minstep": (POSITIVE, "min_step"),
    "max_step": (POSITIVE, "max_step"),
    "min_step": (POSITIVE, "min_step"),
    "bmax": (POSITIVE, None),
    "dr": (NOT_NEGATIVE, None),
    "window": (NOT_NEGATIVE, None),
    "order_lr": (NOT_NEGATIVE, None),
    "order_steps": (NOT_NEGATIVE, None),
    "tune_lr": (NOT_NEGATIVE, None),
    "tune_nd": (NOT_NEGATIVE, None),
    "init_neighborhood": (NOT_NEGATIVE, None),
    "steps": (POSITIVE, None),
    "trainRatio": (NOT_NEGATIVE, None),
    "valRatio": (NOT_NEGATIVE, None),
    "testRatio": (NOT_NEGATIVE, None),
    "regularization": (FRACTION, None),
    "ratio": (FRACTION, None),
    "passes": (Rule(lambda value: value >= 1 and value % 1 == 0, whole_from(1).wording), None),
}

CHOICES = {"searchFcn": ("srchbac", "srchcha"), "normalization": ("none", "standard", "percent")}

# The series of `tr`, and the engine's name for each.
SERIES = {
    "epoch": "epoch",
    "time": "seconds",
    "perf": "performance",
    "vperf": "validation",
    "tperf": "test",
    "mu": "damping",
    "gradient": "gradient",
    "gamk": "effective_weights",
    "ssX": "weight_squares",
    "val_fail": "failures",
    "lr": "learning_rate",
}
