"""The default `trainParam` of each trainer, in each release."""

from collections.abc import Mapping
from math import inf
from typing import Any

Defaults = Mapping[str, Mapping[str, Any]]
"""For each trainer, its parameters in the order in which MATLAB lists them."""

_EVERY = {"showWindow": True, "showCommandLine": False, "show": 25, "epochs": 1000, "time": inf}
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
    renamed = {name.replace("step", "_step"): value for name, value in own.items()}
    limits = {"goal": 0.0, "min_grad": min_grad}
    return {**_EVERY, **limits, "max_fail": 0 if trainer == "trainbr" else 6, **renamed}


def _changed(defaults: Defaults, **changes: Mapping[str, Any]) -> Defaults:
    return {trainer: {**own, **changes.get(trainer, {})} for trainer, own in defaults.items()}


TOOLBOX_4: Defaults = {
    **{trainer: _old_defaults(trainer) for trainer in _TRAINERS},
    "trainb": {"epochs": 100, "goal": 0.0, "max_fail": 5, "show": 25, "time": inf},
    **{
        name: {"epochs": 100, "goal": 0.0, "show": 25, "time": inf} for name in ("trainc", "trainr")
    },
    "trains": {"passes": 1},
}
MODERN: Defaults = {
    **{trainer: _modern_defaults(trainer) for trainer in _TRAINERS},
    **{
        name: {**_EVERY, "goal": 0.0, "min_grad": 1e-6, "max_fail": 6}
        for name in ("trainb", "trainr")
    },
    **{name: {**_EVERY, "goal": 0.0, "max_fail": 6} for name in ("trainc", "trains")},
    **dict.fromkeys(("trainbu", "trainbuwb", "trainru"), _EVERY),
}
TOOLBOX_7 = _changed(MODERN, trainlm={"min_grad": 1e-5}, trainbr={"min_grad": 1e-5})
TOOLBOX_6 = _changed(
    MODERN,
    traingd={"min_grad": 1e-10},
    traingdx={"min_grad": 1e-10},
    trainlm={"min_grad": 1e-10, "mem_reduc": 1},
    trainbr={"min_grad": 1e-10, "mem_reduc": 1},
)
