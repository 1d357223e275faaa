"""How well predictions match the truth."""

import numpy as np

from nntoolbox.matlab.core import (
    MatlabError,
    MatlabObject,
    Value,
    as_text,
    builtin,
    class_of,
    command,
    is_text,
    size_text,
)
from nntoolbox.matlab.core.indexing import positions
from nntoolbox.matlab.library.arguments import (
    Grid,
    column,
    expanded,
    flat,
    floats,
    is_vector,
    same_count,
)
from nntoolbox.matlab.library.data_analysis.grouping import (
    Groups,
    grouped,
    label_column,
    labels_of,
    pair_counts,
)
from nntoolbox.matlab.library.data_analysis.reductions import mean, rms
from nntoolbox.matlab.library.options import chosen, name_values
from nntoolbox.toolbox.arguments.name_value import unknown_option


@builtin
def immse(x: Value, y: Value) -> Grid:
    """The mean squared difference of two arrays of one size."""
    if floats(x).shape != floats(y).shape:
        raise MatlabError(f"immse: the sizes {size_text(x)} and {size_text(y)} differ.")
    return mean(np.abs(floats(x) - floats(y)) ** 2, "all")


@builtin
def rmse(forecast: Value, actual: Value, *more: Value) -> Grid:
    """The root-mean-square error along a dimension."""
    return rms(np.subtract(*expanded("rmse", floats(forecast), floats(actual))), *more)


@builtin
def mape(forecast: Value, actual: Value, *more: Value) -> Grid:
    """The mean absolute percentage error along a dimension."""
    predicted, true = expanded("mape", floats(forecast), floats(actual))
    return 100 * mean(np.abs((true - predicted) / true), *more)


@builtin(strings=True)
def confusionmat(truth: Value, predicted: Value, *pairs: Value, nargout: int = 1) -> Value:
    """Counts with a row for each true class and a column for each predicted one, and the order."""
    for labels in (truth, predicted):
        if class_of(labels) != "char" and not is_vector(labels):
            raise MatlabError(
                f"confusionmat needs vectors of labels, not a {size_text(labels)} matrix. "
                "For one-hot columns, use vec2ind first."
            )
    order = name_values("confusionmat", pairs, Order=None)["Order"]
    classes = grouped(truth, predicted).labels
    if order is not None and not set(classes) <= set(labels_of(order)):
        raise MatlabError("confusionmat: 'Order' must contain every label that occurs.")
    classes, codes = grouped(truth, predicted, order=order)
    rows, columns = (Groups(classes, part) for part in np.split(codes, [len(labels_of(truth))]))
    counts = pair_counts("confusionmat", rows, columns)
    return counts if nargout == 1 else (counts, label_column(truth, classes))


@builtin(strings=True)
def perfcurve(labels: Value, scores: Value, positive: Value, *pairs: Value) -> Value:
    """A ROC curve or its like: x, y, the thresholds, the area, and the best point."""
    options = name_values("perfcurve", pairs, XCrit="fpr", YCrit="tpr")
    names, values, wanted = labels_of(labels), flat(scores), labels_of(positive)[0]
    same_count("perfcurve", np.array(names), values)
    known = np.array([name is not None for name in names]) & ~np.isnan(values)
    hits = np.array([name == wanted for name in names])[known]
    if hits.all() or not hits.any():
        raise MatlabError("perfcurve: the labels must hold the positive class and another.")
    levels, places = np.unique(-values[known], return_inverse=True)
    tp, fp = (np.append(0, np.bincount(places, mask).cumsum()) for mask in (hits, ~hits))
    fn, tn = tp[-1] - tp, fp[-1] - fp
    criteria = {
        **dict.fromkeys(["tpr", "sens", "reca"], tp / tp[-1]),
        **dict.fromkeys(["fpr", "fall"], fp / fp[-1]),
        **dict.fromkeys(["tnr", "spec"], tn / fp[-1]),
        **dict.fromkeys(["fnr", "miss"], fn / tp[-1]),
        **dict.fromkeys(["ppv", "prec"], tp / (tp + fp)),
        "npv": tn / (tn + fn),
        "accu": (tp + tn) / len(hits),
    }
    x, y = (chosen("perfcurve", options[axis], criteria) for axis in ("XCrit", "YCrit"))
    defined = ~np.isnan(x + y)
    area = abs(np.trapezoid(y[defined], x[defined]))
    best = (tp + tn).argmax()
    is_roc = x is criteria["fpr"] and y is criteria["tpr"]
    point = np.array([x[best], y[best]]) if is_roc else np.full(2, np.nan)
    return column(x), column(y), column(-np.append(levels[0], levels)), area, point


class ClassPerformance(MatlabObject):
    """What `classperf` gives. As in MATLAB it is a handle: later calls add to its counts."""

    class_name = "classperformance"

    def __init__(self, truth: Value) -> None:
        self.truth, self.classes = truth, grouped(truth)
        # Predictions in rows, with a last one for the inconclusive; true classes in columns.
        self.counts = np.zeros((len(self.classes.labels) + 1, len(self.classes.labels)))

    def add(self, predicted: Value, tested: Value) -> None:
        """Count the predictions for all observations, or for those that `tested` picks."""
        labels, codes = self.classes
        true = codes if tested is None else codes[positions(tested, len(codes)).ravel()]
        guesses = grouped(predicted, order=label_column(self.truth, labels)).codes
        rows = Groups([*labels, None], guesses % (len(labels) + 1))
        self.counts += pair_counts("classperf", rows, Groups(labels, true))

    def field(self, name: str) -> Value:
        counts = self.counts
        correct = np.trace(counts) / counts[:-1].sum()
        properties = {
            "CorrectRate": correct,
            "ErrorRate": 1 - correct,
            "Sensitivity": counts[0, 0] / counts[:, 0].sum(),
            "Specificity": counts[1:-1, 1:].sum() / counts[:, 1:].sum(),
            "CountingMatrix": counts.copy(),
        }
        if name not in properties:
            raise unknown_option("classperf", name, properties)
        return properties[name]


@command(strings=True)
def classperf(truth: Value, predicted: Value = None, tested: Value = None) -> ClassPerformance:
    """Start, or add to, a record of a classifier's hits. The first class is the positive one."""
    if is_text(predicted) or is_text(tested):
        raise unknown_option("classperf", as_text(predicted if is_text(predicted) else tested))
    record = truth if isinstance(truth, ClassPerformance) else ClassPerformance(truth)
    if predicted is not None:
        record.add(predicted, tested)
    return record
