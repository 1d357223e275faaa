"""Local solvers: minima, zeros and least squares."""

import math
from collections.abc import Callable, Sequence

import numpy as np

from nntoolbox.matlab.core import MatlabError, Value, as_scalar, builtin, call
from nntoolbox.matlab.library.arguments import (
    Grid,
    column,
    flat,
    floats,
    given,
    matrix,
    padded,
    same_count,
)
from nntoolbox.matlab.library.other_products.solvers.constraints import Constraints
from nntoolbox.matlab.library.other_products.solvers.options import callable_from, settings
from nntoolbox.messages import notice, notice_once
from nntoolbox.values import Struct


def of_vector(f: Value, start: Value, extra: Sequence[Value] = ()) -> Callable[[Grid], Value]:
    """The user's function, taking a flat vector and passing it on in the shape of `start`."""
    function, shape = callable_from(f), floats(start).shape
    return lambda x: call(function, np.array(x).reshape(shape, order="F"), *extra)


def _shaped(x: Grid, start: Value) -> Grid:
    return np.reshape(x, floats(start).shape, order="F")


def _ending(function: str, result: Value) -> tuple[float, Struct]:
    """The exit flag and the record of a SciPy run."""
    if not result.success:
        notice(f"{function} stopped without converging: {result.message}")
    counts = {"iterations": float(result.get("nit", 0)), "funcCount": float(result.get("nfev", 0))}
    return float(result.success), Struct(counts, message=str(result.message))


def _differs(function: str) -> None:
    notice_once(f"{function} uses SciPy's method: its steps and last digits differ from MATLAB's.")


@builtin
def fminsearch(f: Value, start: Value, options: Value = None, *extra: Value) -> Value:
    """A local minimum, by the Nelder-Mead simplex."""
    from scipy.optimize import minimize

    x0, cost = flat(start), of_vector(f, start, extra)
    most = 200 * len(x0)
    limits = settings("fminsearch", options, TolX=1e-4, TolFun=1e-4, MaxIter=most, MaxFunEvals=most)
    names = dict(zip(["xatol", "fatol", "maxiter", "maxfev"], limits.values(), strict=True))
    result = minimize(lambda x: as_scalar(cost(x)), x0, method="Nelder-Mead", options=names)
    return _shaped(result.x, start), result.fun, *_ending("fminsearch", result)


@builtin
def fminbnd(f: Value, low: Value, high: Value, options: Value = None, *extra: Value) -> Value:
    """A local minimum within an interval, by Brent's method."""
    from scipy.optimize import minimize_scalar

    cost = of_vector(f, 0.0, extra)
    limits = settings("fminbnd", options, TolX=1e-4, MaxIter=500, MaxFunEvals=500, TolFun=None)
    result = minimize_scalar(
        lambda x: as_scalar(cost(x)),
        bounds=(as_scalar(low), as_scalar(high)),
        options={"xatol": limits["TolX"], "maxiter": min(limits["MaxIter"], limits["MaxFunEvals"])},
    )
    return result.x, result.fun, *_ending("fminbnd", result)


def _bracket(height: Callable[[float], float], centre: float) -> tuple[float, float] | None:
    """An interval with a change of sign, found by widening on both sides."""
    step, sign = abs(centre) / 50 or 1 / 50, np.sign(height(centre))
    while math.isfinite(step := step * math.sqrt(2)):
        for end in (centre - step, centre + step):
            if not math.isfinite(value := height(end)):
                return None
            if np.sign(value) != sign:
                return centre, end
    return None


@builtin
def fzero(f: Value, start: Value, options: Value = None, *extra: Value) -> Value:
    """A point where the function changes sign, near a start or within an interval."""
    from scipy.optimize import brentq

    function = of_vector(f, 0.0, extra)

    def height(x: Value) -> float:
        value = function(x)
        return math.nan if np.iscomplexobj(value) else as_scalar(value)

    tolerance = settings("fzero", options, TolX=2.0**-52, TolFun=None)["TolX"]
    points = flat(start).tolist()
    interval = points if len(points) == 2 else _bracket(height, as_scalar(start))
    if interval is None:
        notice("fzero found no change of sign. Try another start, or give an interval.")
        return math.nan, math.nan, -6.0
    if height(interval[0]) * height(interval[1]) > 0:
        raise MatlabError("fzero: the function must differ in sign at the ends of the interval.")
    root, run = brentq(height, *interval, xtol=tolerance, maxiter=5000, full_output=True)
    return root, height(root), 1.0, Struct(iterations=run.iterations, funcCount=run.function_calls)


def local_minimum(
    cost: Callable[[Grid], float], x0: Grid, limits: Constraints, iterations: float = 1000
) -> Value:
    """SciPy's result of a smooth search from `x0`."""
    from scipy.optimize import minimize

    if limits.is_free:
        return minimize(cost, x0, jac="3-point", tol=1e-6, options={"maxiter": int(iterations)})
    return minimize(
        cost,
        x0.clip(limits.low, limits.high),
        method="SLSQP",
        bounds=list(zip(limits.low, limits.high, strict=True)),
        constraints=[
            {"type": "ineq", "fun": lambda x: -limits.residuals(x)[0]},
            {"type": "eq", "fun": lambda x: limits.residuals(x)[1]},
        ],
        options={"maxiter": int(iterations), "ftol": 1e-10},
    )


def _smooth_minimum(function: str, f: Value, start: Value, rest: Sequence[Value]) -> Value:
    *restrictions, options = padded(function, rest[:8], 8)
    iterations = settings(function, options, MaxIter=1000)["MaxIter"]
    _differs(function)
    cost = of_vector(f, start, rest[8:])
    limits = Constraints(floats(start).shape, *restrictions)
    result = local_minimum(lambda x: as_scalar(cost(x)), flat(start), limits, iterations)
    return _shaped(result.x, start), result.fun, *_ending(function, result)


@builtin
def fminunc(f: Value, start: Value, *more: Value) -> Value:
    """A local minimum of a smooth function."""
    return _smooth_minimum("fminunc", f, start, [None] * 7 + list(more))


@builtin
def fmincon(f: Value, start: Value, *more: Value) -> Value:
    """A local minimum under A, b, Aeq, beq, lb, ub and a function of nonlinear constraints."""
    return _smooth_minimum("fmincon", f, start, more)


def _least_squares(
    function: str, residuals: Callable[[Grid], Value], start: Value, rest: Sequence[Value]
) -> Value:
    from scipy.optimize import least_squares

    low, high, options = padded(function, rest, 3)
    most = settings(function, options, MaxIter=None)["MaxIter"]
    _differs(function)
    box = Constraints(floats(start).shape, low=low, high=high)
    result = least_squares(
        lambda x: flat(residuals(x)),
        flat(start).clip(box.low, box.high),
        bounds=(box.low, box.high),
        max_nfev=most and int(most),
        **dict.fromkeys(["ftol", "xtol", "gtol"], 1e-12),
    )
    ending = _ending(function, result)
    return _shaped(result.x, start), 2 * result.cost, residuals(result.x), *ending, result.jac


@builtin
def lsqnonlin(f: Value, start: Value, *more: Value) -> Value:
    """The point with the least sum of squared residuals."""
    return _least_squares("lsqnonlin", of_vector(f, start, more[3:]), start, more[:3])[:5]


def _misfit(function: str, f: Value, start: Value, x: Value, y: Value) -> Callable[[Grid], Grid]:
    model, targets = of_vector(f, start, [x]), floats(y)

    def residuals(parameters: Grid) -> Grid:
        fitted = floats(model(parameters))
        if fitted.size != targets.size:
            raise MatlabError(
                f"{function}: {targets.size} targets, but {fitted.size} model values."
            )
        return fitted.reshape(targets.shape) - targets

    return residuals


@builtin
def lsqcurvefit(f: Value, start: Value, x: Value, y: Value, *more: Value) -> Value:
    """The parameters with which f(parameters, x) best fits y."""
    return _least_squares("lsqcurvefit", _misfit("lsqcurvefit", f, start, x, y), start, more)[:5]


@builtin
def nlinfit(x: Value, y: Value, f: Value, start: Value, options: Value = None) -> Value:
    """Nonlinear regression: parameters, residuals, Jacobian, covariance and error variance."""
    misfit = _misfit("nlinfit", f, start, x, y)
    best, squares, errors, *_, slopes = _least_squares(
        "nlinfit", misfit, start, [None, None, options]
    )
    error_variance = squares / (errors.size - best.size)
    return best, -errors, slopes, error_variance * np.linalg.pinv(slopes.T @ slopes), error_variance


@builtin
def fsolve(f: Value, start: Value, options: Value = None, *extra: Value) -> Value:
    """A solution of f(x) = 0."""
    residuals = of_vector(f, start, extra)
    x, squares, values, _, record, _ = _least_squares(
        "fsolve", residuals, start, [None, None, options]
    )
    if squares > 1e-6:
        notice("fsolve found no solution: the function is not near zero where the search ended.")
    return x, values, 1.0 if squares <= 1e-6 else -2.0, record


@builtin
def lsqnonneg(a: Value, b: Value) -> Value:
    """The non-negative least-squares solution, its squared error and its residuals."""
    from scipy.optimize import nnls

    if not given(a):  # SciPy's routine would end the process
        raise MatlabError("lsqnonneg: the matrix is empty.")
    same_count("lsqnonneg", floats(a), flat(b))
    x, error = nnls(matrix("lsqnonneg", a), flat(b))
    return column(x), error**2, column(flat(b) - floats(a) @ x)


@builtin
def quadprog(hessian: Value, linear: Value, *more: Value) -> Value:
    """The minimum of x'*H*x/2 + f'*x under linear constraints."""
    h = matrix("quadprog", hessian)
    f = flat(linear) if given(linear) else np.zeros(len(h))
    *restrictions, start, options = padded("quadprog", more, 8)
    iterations = settings("quadprog", options, MaxIter=1000)["MaxIter"]
    _differs("quadprog")
    x0 = flat(start) if given(start) else np.zeros(len(h))
    limits = Constraints(x0.shape, *restrictions)
    result = local_minimum(lambda x: x @ h @ x / 2 + f @ x, x0, limits, iterations)
    return column(result.x), result.fun, *_ending("quadprog", result)


def _linear_programme(function: str, costs: Value, whole: Value, more: Sequence[Value]) -> Value:
    from scipy.optimize import linprog as solve

    f = flat(costs)
    limits = Constraints(f.shape, *more[:6])
    for options in (value for value in more[6:] if isinstance(value, Struct)):
        settings(function, options)
    result = solve(
        f,
        *limits.inequalities,
        *limits.equalities,
        np.column_stack([limits.low, limits.high]),
        integrality=np.isin(np.arange(len(f)) + 1, flat(whole)),
    )
    flag, record = _ending(function, result)
    if not result.success:
        return (
            np.zeros((0, 0)),
            np.zeros((0, 0)),
            {2: -2.0, 3: -3.0}.get(result.status, 0.0),
            record,
        )
    return column(result.x), result.fun, flag, record


@builtin
def linprog(costs: Value, *more: Value) -> Value:
    """The minimum of f'*x under linear constraints."""
    return _linear_programme("linprog", costs, 0.0, more)


@builtin
def intlinprog(costs: Value, whole: Value, *more: Value) -> Value:
    """As `linprog`, where the listed variables are integers."""
    return _linear_programme("intlinprog", costs, whole, more)
