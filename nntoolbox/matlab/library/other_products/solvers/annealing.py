"""Simulated annealing, by SciPy."""

import numpy as np

from nntoolbox.matlab.core import Value, as_scalar, builtin, call
from nntoolbox.matlab.library.arguments import flat, floats
from nntoolbox.matlab.library.other_products.solvers.constraints import Constraints
from nntoolbox.matlab.library.other_products.solvers.options import (
    callable_from,
    optimset,
    settings,
)
from nntoolbox.messages import NotSupportedError, notice_once
from nntoolbox.streams import session
from nntoolbox.values import Struct

saoptimset = builtin(optimset)


@builtin
def simulannealbnd(
    f: Value, start: Value, low: Value = None, high: Value = None, chosen: Value = None
) -> Value:
    """The minimum found by simulated annealing, within bounds."""
    from scipy.optimize import dual_annealing

    shape, fitness = floats(start).shape, callable_from(f)
    limits = Constraints(shape, low=low, high=high)
    if not np.isfinite([limits.low, limits.high]).all():
        raise NotSupportedError("simulannealbnd without finite bounds is not supported.")
    options = settings(
        "simulannealbnd", chosen, MaxIter=np.inf, MaxFunEvals=3000.0 * len(limits.low)
    )
    notice_once("simulannealbnd uses SciPy's method, so its result differs from MATLAB's.")
    found = dual_annealing(
        lambda x: as_scalar(call(fitness, x.reshape(shape, order="F").copy())),
        list(zip(limits.low, limits.high, strict=True)),
        maxfun=min(options["MaxIter"], options["MaxFunEvals"]),  # MATLAB tries one point a round
        x0=flat(start).clip(limits.low, limits.high),
        no_local_search=True,
        rng=int(session.current().uniform(1)[0] * 2**32),
    )
    record = Struct(iterations=float(found.nfev), funccount=float(found.nfev))
    return found.x.reshape(shape, order="F"), found.fun, float(found.success), record
