"""Scores of a network's outputs against their targets: RMSE, R² and the share misclassified."""

import numpy as np

from nntoolbox.engine.task import Floats


def codes_classes(targets: Floats) -> bool:
    """Whether each column names a class: by its one 1, or, in a single row, by 0 or 1."""
    is_binary = np.isin(targets, (0, 1)).all()
    return bool(is_binary and (len(targets) == 1 or (targets.sum(axis=0) == 1).all()))


def misclassified(targets: Floats, outputs: Floats) -> float:
    """The share of the samples that get the wrong class, or no number."""
    if len(targets) == 1:
        right = (outputs[0] >= 0.5) == (targets[0] == 1)
    else:
        right = outputs.argmax(axis=0) == targets.argmax(axis=0)
    return float(np.mean(~right | ~np.isfinite(outputs).all(axis=0)))


def squared_errors(targets: Floats, outputs: Floats) -> Floats:
    """The sum of the squared errors of each output. An unknown target adds nothing."""
    return np.where(np.isnan(targets), 0, np.square(targets - outputs)).sum(axis=1)


def rmse_and_r2(sums: Floats, targets: Floats) -> dict[str, Floats]:
    """The columns ``rmse`` and ``r2``, for runs with these rows of `squared_errors`.

    With several outputs, ``rmse_1``, ``r2_1`` and so on are those of each. Then ``rmse`` is over
    all of them, and ``r2`` is the mean of theirs. A constant target has no R².
    """
    counts = np.count_nonzero(~np.isnan(targets), axis=1)
    with np.errstate(all="ignore"):
        means = np.nansum(targets, axis=1, keepdims=True) / counts[:, None]
        highest = np.fmax.reduce(targets, axis=1, initial=-np.inf)
        varies = highest > np.fmin.reduce(targets, axis=1, initial=np.inf)
        r2 = 1 - sums / np.where(varies, squared_errors(targets, means), np.nan)
        columns = {
            "rmse": np.sqrt(sums.sum(axis=1) / counts.sum()),
            "r2": r2[:, varies].sum(axis=1) / varies.sum(),
        }
        if len(targets) > 1:
            for row, count in enumerate(counts):
                columns[f"rmse_{row + 1}"] = np.sqrt(sums[:, row] / count)
                columns[f"r2_{row + 1}"] = r2[:, row]
    return columns
