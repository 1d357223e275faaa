"""Comparing networks: over folds, and by tests on the errors of repeated runs."""

import numpy as np

from nntoolbox.matlab.core import (
    Value,
    as_scalar,
    builtin,
    call,
    class_of,
    is_empty,
    is_text,
    plain,
)
from nntoolbox.matlab.core.concatenation import concatenate
from nntoolbox.matlab.core.indexing import index
from nntoolbox.matlab.library.arguments import Grid, flat, matrix
from nntoolbox.matlab.library.data_analysis.grouping import grouped, labels_of
from nntoolbox.matlab.library.options import name_values, one_of
from nntoolbox.messages import NotSupportedError

_MOST_EXACT_PAIRS = 15
_SIDES = {"both": "two-sided", "right": "greater", "left": "less"}


def _known(x: Value) -> Grid:
    return flat(x)[~np.isnan(flat(x))]


def _level_and_side(function: str, pairs: tuple[Value, ...]) -> tuple[float, str]:
    options = name_values(function, pairs, Alpha=0.05, Tail="both")
    return as_scalar(options["Alpha"]), _SIDES[one_of(function, options["Tail"], *list(_SIDES))]


@builtin
def ranksum(first: Value, second: Value, *pairs: Value) -> tuple[float, bool]:
    """Wilcoxon's rank sum test: p, and whether the medians differ. Small samples are exact."""
    from scipy import stats

    x, y = _known(first), _known(second)
    level, side = _level_and_side("ranksum", pairs)
    method: Value = "asymptotic"
    if min(len(x), len(y)) < 10 and len(x) + len(y) < 20:
        has_ties = len(np.unique(np.r_[x, y])) < len(x) + len(y)
        method = stats.PermutationMethod(n_resamples=np.inf) if has_ties else "exact"
    p = float(stats.mannwhitneyu(x, y, alternative=side, method=method).pvalue)
    return p, p <= level


@builtin
def signrank(first: Value, second: Value = 0.0, *pairs: Value) -> tuple[float, bool]:
    """Wilcoxon's signed rank test of paired values: p, and whether they differ."""
    from scipy import stats

    level, side = _level_and_side("signrank", pairs)
    differences = _known(plain(flat(first) - flat(second)))
    differences = differences[differences != 0]
    if not differences.size:
        return 1.0, False
    is_exact = len(differences) <= _MOST_EXACT_PAIRS
    method: Value = stats.PermutationMethod(n_resamples=np.inf) if is_exact else "approx"
    p = float(stats.wilcoxon(differences, alternative=side, method=method).pvalue)
    return p, p <= level


@builtin
def anova1(data: Value, groups: Value = None, display: Value = None) -> float:
    """The p of a one-way analysis of variance, among columns or groups. It draws nothing."""
    from scipy import stats

    samples = list(matrix("anova1", data).T)
    if groups is not None and not is_empty(groups) and 1 in np.shape(data):
        labels, codes = grouped(groups)
        samples = [flat(data)[codes == k] for k in range(len(labels))]
    return float(stats.f_oneway(*map(_known, samples)).pvalue)


@builtin
def kstest(x: Value, *pairs: Value) -> tuple[bool, float, float]:
    """Whether the values are not standard normal, p, and the Kolmogorov-Smirnov statistic."""
    from scipy import stats

    level = as_scalar(name_values("kstest", pairs, Alpha=0.05)["Alpha"])
    result = stats.kstest(_known(x), "norm")
    return bool(result.pvalue < level), float(result.pvalue), float(result.statistic)


@builtin
def grpstats(data: Value, groups: Value, wanted: Value = "mean") -> tuple[Value, ...]:
    """An output for each statistic that is named, with a row for each group."""
    if class_of(data) == "table":
        raise NotSupportedError("grpstats of a table is not supported: use groupsummary.")
    labels, codes = grouped(groups)
    x = matrix("grpstats", data)
    x = x.T if len(x) == 1 else x
    results = []
    for name in [wanted] if is_text(wanted) else wanted:
        kind = one_of("grpstats", name, "mean", "median", "std", "var", "min", "max", "numel")
        parts = ((each[codes == k] for each in x.T) for k in range(len(labels)))
        results.append(np.array([[call(kind, _known(each)) for each in row] for row in parts]))
    return tuple(results)


@builtin(strings=True)
def crossval(measure: Value, x: Value, y: Value, *pairs: Value) -> float:
    """The 'mse' or the 'mcr' (share misclassified) of a 'Predfun' on held-out rows."""
    if not is_text(measure):
        raise NotSupportedError("crossval is supported with 'mse' or 'mcr' and a 'Predfun' only.")
    kind = one_of("crossval", measure, "mse", "mcr")
    options = name_values("crossval", pairs, Predfun=None, KFold=10.0, Partition=None)
    folds = options["Partition"] or call("cvpartition", call("numel", y), "KFold", options["KFold"])
    truths, answers = [], []
    for k in range(int(as_scalar(plain(folds.field("NumTestSets"))))):
        fitted, held = ([call(part, folds, k + 1.0), ":"] for part in ("training", "test"))
        answers.append(call(options["Predfun"], index(x, fitted), index(y, fitted), index(x, held)))
        truths.append(index(y, held))
    truth, answer = concatenate(0, truths), concatenate(0, answers)
    if kind == "mse":
        return float(np.mean((flat(truth) - flat(answer)) ** 2))
    return float(
        np.mean([a != b for a, b in zip(labels_of(truth), labels_of(answer), strict=True)])
    )
