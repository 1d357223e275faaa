"""Global searches with a population: a genetic algorithm and a particle swarm."""

import time
from collections.abc import Mapping

import numpy as np

from nntoolbox.matlab.core import MatlabError, Value, as_int, as_scalar, builtin, call
from nntoolbox.matlab.library.arguments import Grid, column, flat, floats, given, padded, wholes
from nntoolbox.matlab.library.options import one_of
from nntoolbox.matlab.library.other_products.solvers.constraints import Constraints
from nntoolbox.matlab.library.other_products.solvers.minimisation import local_minimum
from nntoolbox.matlab.library.other_products.solvers.options import callable_from, settings
from nntoolbox.matlab.library.other_products.solvers.search_reports import Report
from nntoolbox.messages import notice_once
from nntoolbox.streams import session
from nntoolbox.values import Struct


class Search:
    """What both searches share: scoring a population, and deciding when to stop."""

    def __init__(self, function: str, f: Value, limits: Constraints, options: Mapping) -> None:
        notice_once(f"{function} searches in its own way, so its result differs from MATLAB's.")
        self.fitness, self.limits, self.options = callable_from(f), limits, options
        self.stream = session.current()
        self.evaluations = 0
        self.history: list[float] = []
        self.report = Report(function, options)
        self.started = time.monotonic()

    def uniform(self, rows: int) -> Grid:
        return self.stream.uniform(rows * len(self.limits.low)).reshape(rows, -1)

    def first_population(self, size: int, low: Grid, high: Grid, seeds: Value) -> Grid:
        points = low + self.uniform(size) * (high - low)
        if given(seeds):
            points[: len(floats(seeds))] = floats(seeds)[:size]
        return points.clip(self.limits.low, self.limits.high)

    def scores(self, points: Grid) -> Grid:
        self.evaluations += len(points)
        if self.options["Vectorized"] in ("on", True):
            values = flat(call(self.fitness, points.copy()))
        else:
            values = np.array([as_scalar(call(self.fitness, row[None].copy())) for row in points])
        return np.where(np.isnan(values), np.inf, values)

    def exit_flag(self, best: float, rounds: float, stall: float, goal: float) -> float | None:
        """Note this round's best score. The flag says why to stop, or is None to go on."""
        self.history.append(best)
        if best <= goal:
            return 5.0
        if len(self.history) > stall:
            gain = self.history[-1 - int(stall)] - best
            if gain <= self.options["TolFun"] * max(abs(best), 1):
                return 1.0
        if time.monotonic() - self.started > self.options["TimeLimit"]:
            return -5.0
        return 0.0 if len(self.history) > rounds else None

    def polished(self, point: Grid, score: float) -> tuple[Grid, float]:
        """The point after a local search, if that is better or alone meets the constraints."""
        result = local_minimum(lambda x: self.scores(x[None])[0], point, self.limits)
        before, after = (self.limits.violation(x) > 1e-6 for x in (point, result.x))
        return (result.x, result.fun) if (after, result.fun) < (before, score) else (point, score)


def _initial_range(limits: Constraints, span: Value, half_width: Value) -> Grid:
    """The range of the first population: the bounds, or a default width where one is missing."""
    if given(span):
        return np.broadcast_to(floats(span).reshape(2, -1), (2, len(limits.low)))
    low, high = limits.low, limits.high
    start = np.where(np.isfinite(high), high - 2 * half_width, -half_width)
    low = np.where(np.isfinite(low), low, start)
    return np.array([low, np.where(np.isfinite(high), high, low + 2 * half_width)])


def _children(search: Search, ranked: Grid, count: int, width: Grid) -> Grid:
    """Children by crossover and mutation. A parent of rank r has the weight 1/sqrt(r)."""
    odds = np.cumsum(np.arange(1, len(ranked) + 1) ** -0.5)
    mothers, fathers = (
        ranked[np.searchsorted(odds, search.stream.uniform(count) * odds[-1])] for _ in range(2)
    )
    children = np.where(search.uniform(count) < 0.5, mothers, fathers)
    crossed = round(search.options["CrossoverFraction"] * count)
    mutants = count - crossed
    if mutants:
        noise = search.stream.normal(mutants * len(width)).reshape(mutants, -1)
        # Step sizes spread over three decades, so that both exploring and refining go on.
        scales = column(10 ** (-3 * search.stream.uniform(mutants) ** 2))
        children[crossed:] = mothers[crossed:] + noise * scales * width / 2
    return children


@builtin
def ga(f: Value, variables: Value, *more: Value) -> Value:
    """The minimum found by a genetic algorithm, under A, b, Aeq, beq, lb, ub, nonlcon, intcon."""
    count, rest = as_int(variables), list(more)
    chosen = rest.pop() if rest and isinstance(rest[-1], Struct) else None
    *restrictions, whole, _ = padded("ga", rest, 9)
    options = settings(
        "ga",
        chosen,
        PopulationSize=50.0 if count <= 5 else 200.0,
        Generations=100 * count,
        EliteCount=None,
        CrossoverFraction=0.8,
        StallGenLimit=50,
        FitnessLimit=-np.inf,
        TolFun=1e-6,
        TolCon=1e-3,
        TimeLimit=np.inf,
        PopInitRange=None,
        InitialPopulation=None,
        PopulationType="doubleVector",
        Vectorized="off",
        HybridFcn=None,
        Display="off",
        PlotFcns=None,
    )
    limits = Constraints((1, count), *restrictions)
    integers = np.array(wholes(whole) if given(whole) else [], int) - 1
    if one_of("ga", options["PopulationType"], "doubleVector", "bitString") == "bitString":
        limits.low, limits.high, integers = np.zeros(count), np.ones(count), np.arange(count)
    limits.low[integers] = np.ceil(limits.low[integers])
    limits.high[integers] = np.floor(limits.high[integers])
    size = int(flat(options["PopulationSize"]).sum())
    elite = int(np.ceil(size / 20) if options["EliteCount"] is None else options["EliteCount"])
    if not 0 <= elite < size:
        raise MatlabError(f"ga: EliteCount must be less than the population size, {size}.")
    search = Search("ga", f, limits, options)
    low, high = _initial_range(limits, options["PopInitRange"], 10)
    fresh = search.first_population(size, low, high, options["InitialPopulation"])
    points, scores, misses, flag = np.empty((0, count)), np.empty(0), np.empty(0), None
    while flag is None:
        fresh = fresh.clip(limits.low, limits.high)
        fresh[:, integers] = np.rint(fresh[:, integers]) + 0.0
        excess = [max(limits.violation(point) - options["TolCon"], 0) for point in fresh]
        points = np.vstack([points[:elite], fresh])
        scores = np.append(scores[:elite], search.scores(fresh))
        misses = np.append(misses[:elite], excess)
        order = np.lexsort((scores, misses))
        points, scores, misses = points[order], scores[order], misses[order]
        best = np.inf if misses[0] else scores[0]
        limit = options["Generations"], options["StallGenLimit"], options["FitnessLimit"]
        search.report.add(search.evaluations, best, scores)
        flag = search.exit_flag(best, *limit)
        if flag is None:
            fresh = _children(search, points, size - elite, high - low)
    search.report.draw()
    x, score = points[0], scores[0]
    if not len(integers) and (options["HybridFcn"] is not None or not limits.is_box):
        x, score = search.polished(x, score)
    if limits.violation(x) > options["TolCon"]:
        flag = -2.0
        notice_once("ga found no point that meets the constraints.")
    record = Struct(generations=len(search.history) - 1.0, funccount=float(search.evaluations))
    return x, score, flag, record, points, column(scores)


@builtin
def particleswarm(
    f: Value, variables: Value, low: Value = None, high: Value = None, chosen: Value = None
) -> Value:
    """The minimum found by a particle swarm, within bounds."""
    count = as_int(variables)
    options = settings(
        "particleswarm",
        chosen,
        SwarmSize=min(100, 10 * count),
        MaxIter=200 * count,
        StallIterLimit=20,
        ObjectiveLimit=-np.inf,
        TolFun=1e-6,
        TimeLimit=np.inf,
        InertiaRange=np.array([[0.1, 1.1]]),
        SelfAdjustmentWeight=1.49,
        SocialAdjustmentWeight=1.49,
        InitialSwarm=None,
        InitialSwarmSpan=2000.0,
        Vectorized="off",
        HybridFcn=None,
        Display="off",
        PlotFcns=None,
    )
    limits, size = Constraints((1, count), low=low, high=high), int(options["SwarmSize"])
    search = Search("particleswarm", f, limits, options)
    start, stop = _initial_range(limits, None, flat(options["InitialSwarmSpan"]) / 2)
    points = search.first_population(size, start, stop, options["InitialSwarm"])
    speeds = (search.uniform(size) - 0.5) * (stop - start)
    bests, scores = points.copy(), search.scores(points)
    inertia = np.mean(flat(options["InertiaRange"]))
    limit = options["MaxIter"], options["StallIterLimit"], options["ObjectiveLimit"]
    search.report.add(search.evaluations, scores.min(), scores)
    while (flag := search.exit_flag(scores.min(), *limit)) is None:
        own = options["SelfAdjustmentWeight"] * search.uniform(size) * (bests - points)
        social = options["SocialAdjustmentWeight"] * search.uniform(size)
        speeds = inertia * speeds + own + social * (bests[scores.argmin()] - points)
        moved = (points + speeds).clip(limits.low, limits.high)
        speeds, points = moved - points, moved
        latest = search.scores(points)
        bests[latest < scores] = points[latest < scores]
        scores = np.minimum(scores, latest)
        search.report.add(search.evaluations, scores.min(), latest)
    search.report.draw()
    x, score = bests[scores.argmin()], scores.min()
    if options["HybridFcn"] is not None:
        x, score = search.polished(x, score)
    record = Struct(iterations=len(search.history) - 1.0, funccount=float(search.evaluations))
    return x, score, flag, record
