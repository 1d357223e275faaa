"""The two generations of the toolbox: how they differ, and which one is in force."""

from collections.abc import Mapping
from math import inf
from typing import Any, NamedTuple

from nntoolbox.engine.task import Conventions, Stop
from nntoolbox.session import current_session
from nntoolbox.streams import session


class Release(NamedTuple):
    """What a network does differently for belonging to one generation of the toolbox."""

    name: str
    modern: bool  # for the generator, the transfer functions and the performance functions
    conventions: Conventions
    trainer_defaults: Mapping[str, Mapping[str, Any]]
    unmet_goal: str  # what a stop short of the goal adds to its message
    jacobian_performances: Mapping[str, tuple[str, ...]]  # any other is replaced by the first
    adapter: str
    ignores_case: bool  # in the names of parameters
    checks_on_assignment: bool  # parameters are otherwise checked by `train`
    allows_no_epochs: bool
    allows_nan: bool  # in training data
    crops_weights: bool  # a matrix that changes its shape otherwise becomes zeros
    reports_constant_inputs: bool
    full_record: bool  # `tr` has all its fields, and train's outputs belong to the returned net
    prints_by_default: bool

    def stop_message(self, stop: Stop, trainer: str) -> str:
        return _STOPS[stop].format("" if trainer == "trainbr" else self.unmet_goal)


_RATE = {"lr": 0.01}
_ADAPTIVE = {**_RATE, "lr_inc": 1.05, "lr_dec": 0.7, "max_perf_inc": 1.04}
_DAMPING = {"mu": 0.001, "mu_dec": 0.1, "mu_inc": 10.0, "mu_max": 1e10}
_SEARCH = {
    "scale_tol": 20.0,
    "alpha": 0.001,
    "beta": 0.1,
    "delta": 0.01,
    "gama": 0.1,
    "low_lim": 0.1,
    "up_lim": 0.5,
    "maxstep": 100.0,
    "minstep": 1e-6,
    "bmax": 26.0,
}
# A trainer's min_grad in toolbox 4 and today, and the parameters that are its own.
_TRAINERS: dict[str, tuple[float, float, dict[str, Any]]] = {
    "traingd": (1e-10, 1e-5, _RATE),
    "traingdm": (1e-10, 1e-5, {**_RATE, "mc": 0.9}),
    "traingda": (1e-6, 1e-5, _ADAPTIVE),
    "traingdx": (1e-6, 1e-5, {**_ADAPTIVE, "mc": 0.9}),
    "trainrp": (1e-6, 1e-5, {"delt_inc": 1.2, "delt_dec": 0.5, "delta0": 0.07, "deltamax": 50.0}),
    "trainlm": (1e-10, 1e-7, _DAMPING),
    "trainbr": (1e-10, 1e-7, {**_DAMPING, "mu": 0.005}),
    "trainscg": (1e-6, 1e-6, {"sigma": 5e-5, "lambda": 5e-7}),
    "trainbfg": (1e-6, 1e-6, {"searchFcn": "srchbac", **_SEARCH}),
    "trainoss": (1e-6, 1e-10, {"searchFcn": "srchbac", **_SEARCH}),
    "traincgf": (1e-6, 1e-10, {"searchFcn": "srchcha", **_SEARCH}),
    "traincgp": (1e-6, 1e-10, {"searchFcn": "srchcha", **_SEARCH}),
    "traincgb": (1e-6, 1e-10, {"searchFcn": "srchcha", **_SEARCH}),
}


def _old_defaults(trainer: str) -> dict[str, Any]:
    min_grad, _, own = _TRAINERS[trainer]
    fields = {"epochs": 100, "show": 25, "goal": 0.0, "time": inf, "min_grad": min_grad}
    fields |= {"max_fail": 5, **({"mem_reduc": 1} if "mu" in own else {}), **own}
    if "lr" not in own and trainer != "trainlm":
        return fields
    # These list their fields by the alphabet, but traingda puts lr_inc before lr_dec.
    filed_as = {"lr_inc": "lr_"} if trainer == "traingda" else {}
    return dict(sorted(fields.items(), key=lambda field: filed_as.get(field[0], field[0])))


def _modern_defaults(trainer: str) -> dict[str, Any]:
    _, min_grad, own = _TRAINERS[trainer]
    fields = {"showWindow": True, "showCommandLine": False, "show": 25, "epochs": 1000}
    renamed = {name.replace("step", "_step"): value for name, value in own.items()}
    limits = {"time": inf, "goal": 0.0, "min_grad": min_grad}
    return {**fields, **limits, "max_fail": 0 if trainer == "trainbr" else 6, **renamed}


_STOPS = {
    Stop.GOAL: "Performance goal met.",
    Stop.EPOCHS: "Maximum epoch reached{}.",
    Stop.TIME: "Maximum time elapsed{}.",
    Stop.PRECISION: "Precision problems in matrix inversion.",
    Stop.GRADIENT: "Minimum gradient reached{}.",
    Stop.DAMPING: "Maximum MU reached{}.",
    Stop.STEP: "Minimum step size reached{}.",
    Stop.VALIDATION: "Validation stop.",
}

TOOLBOX_4 = Release(
    name="4",
    modern=False,
    conventions=Conventions(
        inclusive_limits=False,
        keep_best_training=False,
        mean_curvature=False,
        refuse_singular=False,
        fresh_evidence=False,
        summed_absolute_gradient=True,
    ),
    trainer_defaults={trainer: _old_defaults(trainer) for trainer in _TRAINERS},
    unmet_goal=", performance goal was not met",
    jacobian_performances={"trainbr": ("sse",)},
    adapter="trains",
    ignores_case=False,
    checks_on_assignment=False,
    allows_no_epochs=False,
    allows_nan=False,
    crops_weights=True,
    reports_constant_inputs=True,
    full_record=False,
    prints_by_default=True,
)

MODERN = Release(
    name="modern",
    modern=True,
    conventions=Conventions(
        inclusive_limits=True,
        keep_best_training=True,
        mean_curvature=True,
        refuse_singular=True,
        fresh_evidence=True,
        summed_absolute_gradient=False,
    ),
    trainer_defaults={trainer: _modern_defaults(trainer) for trainer in _TRAINERS},
    unmet_goal="",
    jacobian_performances={"trainlm": ("mse", "sse"), "trainbr": ("mse", "sse")},
    adapter="adaptwb",
    ignores_case=True,
    checks_on_assignment=True,
    allows_no_epochs=True,
    allows_nan=True,
    crops_weights=False,
    reports_constant_inputs=False,
    full_record=True,
    prints_by_default=False,
)

RELEASES = {release.name: release for release in (TOOLBOX_4, MODERN)}


def current_release() -> Release:
    return current_session().release or TOOLBOX_4


def warns_of_obsolete_calls() -> bool:
    return current_session().warns_of_obsolete_calls


def use_release(release: str | int) -> None:
    """Choose which MATLAB to follow, and restart the random numbers as that one starts.

    Parameters
    ----------
    release : {"4", "modern"}
        ``"4"``, the default, is toolbox 4 of MATLAB 7.0. ``"modern"`` is R2012b and later. The
        choice decides what old-form `newff` and `newcf` make. The other constructors are always
        modern, and a network keeps its release for life.

    Examples
    --------
    >>> from nntoolbox import rand
    >>> use_release("modern")
    >>> round(rand(), 4)
    0.8147
    >>> use_release("4")
    >>> round(rand(), 4)
    0.9501
    """
    name = str(release).lower().removesuffix(".0")
    if name not in RELEASES:
        raise ValueError(f'use_release: expected "4" or "modern", but got {release!r}.')
    current_session().release = RELEASES[name]
    session.restart(current_release().modern)


def nntwarn(state: str = "on") -> None:
    """Switch the modern release's warning about old-form `newff` and `newcf` on or off.

    Parameters
    ----------
    state : {"on", "off"}

    Examples
    --------
    >>> nntwarn("off")
    """
    if not isinstance(state, str) or state.lower() not in ("on", "off"):
        raise ValueError(f'nntwarn: expected "on" or "off", but got {state!r}.')
    current_session().warns_of_obsolete_calls = state.lower() == "on"
