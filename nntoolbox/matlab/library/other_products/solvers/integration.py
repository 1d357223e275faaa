"""Integrals of functions, and differential equations."""

from collections.abc import Callable

import numpy as np

from nntoolbox.matlab.core import MatlabError, Value, as_scalar, builtin, call, is_true
from nntoolbox.matlab.library.arguments import column, flat, floats, given
from nntoolbox.matlab.library.options import name_values
from nntoolbox.matlab.library.other_products.solvers.options import (
    callable_from,
    option_structure,
    settings,
)
from nntoolbox.messages import notice_once, warn
from nntoolbox.values import Struct


@builtin
def integral(f: Value, low: Value, high: Value, *pairs: Value) -> Value:
    """The integral of a function between two limits."""
    from scipy.integrate import quad_vec

    options = name_values("integral", pairs, AbsTol=1e-10, RelTol=1e-6, ArrayValued=False)
    integrand = callable_from(f)
    start, stop = as_scalar(low), as_scalar(high)
    tolerances = options["AbsTol"], min(options["RelTol"], 1e-10)
    area = quad_vec(lambda x: floats(call(integrand, x)), start, stop, *tolerances)[0]
    if np.size(area) > 1 and not is_true(options["ArrayValued"]):
        raise MatlabError("integral: the function gives an array, so pass 'ArrayValued', true.")
    return area


quadgk = builtin(integral)


@builtin
def quad(f: Value, low: Value, high: Value, tolerance: Value = None) -> Value:
    """The integral of a function between two limits, by its older name."""
    return integral(f, low, high, "AbsTol", min(tolerance, 1e-10) if given(tolerance) else 1e-10)


quadl = builtin(quad)


@builtin
def integral2(f: Value, left: Value, right: Value, bottom: Value, top: Value) -> float:
    """The integral of f(x, y), where the limits of y may be functions of x."""
    from scipy.integrate import dblquad

    def limit(edge: Value) -> Value:
        return edge if isinstance(edge, float) else lambda x: as_scalar(call(edge, x))

    integrand = callable_from(f)
    box = as_scalar(left), as_scalar(right), limit(bottom), limit(top)
    return dblquad(lambda y, x: as_scalar(call(integrand, x, y)), *box)[0]


dblquad = builtin(integral2)


@builtin
def odeset(*arguments: Value) -> Struct:
    """Options for the differential equation solvers."""
    return option_structure("odeset", arguments)


def _solver(function: str, method: str, refinement: int = 1) -> Callable[..., Value]:
    def solve(
        f: Value, span: Value, start: Value, options: Value = None, *extra: Value, nargout: int = 1
    ) -> Value:
        """The times and the solution of y' = f(t, y), one row a time."""
        from scipy.integrate import solve_ivp

        times, slope = flat(span), callable_from(f)
        chosen = settings(
            function,
            options,
            RelTol=1e-3,
            AbsTol=1e-6,
            MaxStep=abs(times[-1] - times[0]) / 10,
            InitialStep=None,
            Refine=refinement,
        )
        notice_once(f"{function} takes other steps than MATLAB's, to the same tolerances.")
        result = solve_ivp(
            lambda t, y: flat(call(slope, float(t), column(y), *extra)),
            times[[0, -1]],
            flat(start),
            method,
            dense_output=True,
            rtol=chosen["RelTol"],
            atol=flat(chosen["AbsTol"]).squeeze(),
            max_step=chosen["MaxStep"],
            first_step=chosen["InitialStep"],
        )
        if not result.success:
            warn(f"{function} stopped at t = {result.t[-1]:g}: {result.message}")
        if nargout == 1:
            return Struct(solver=function, x=result.t[None], y=result.y)
        if len(times) == 2:
            steps = np.arange(len(result.t))
            fine = np.linspace(0, steps[-1], steps[-1] * int(chosen["Refine"]) + 1)
            times = np.interp(fine, steps, result.t)
        times = times[np.abs(times - times[0]) <= abs(result.t[-1] - times[0])]
        return column(times), result.sol(times).T

    return solve


ode45 = builtin(_solver("ode45", "RK45", refinement=4))
ode23 = builtin(_solver("ode23", "RK23"))
ode113 = builtin(_solver("ode113", "LSODA"))
ode15s = builtin(_solver("ode15s", "BDF"))
ode23s = builtin(_solver("ode23s", "Radau"))
