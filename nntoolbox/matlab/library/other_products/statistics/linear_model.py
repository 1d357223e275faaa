"""The linear model that scripts fit beside a network, to compare the two."""

import numpy as np

from nntoolbox.matlab.core import (
    MatlabError,
    MatlabObject,
    Value,
    as_texts,
    builtin,
    call,
    class_of,
    describe,
)
from nntoolbox.matlab.library.arguments import Grid, column, flat, matrix
from nntoolbox.matlab.library.containers.maps import Method
from nntoolbox.matlab.library.other_products.statistics.regression import regress
from nntoolbox.matlab.library.tables.table import Table
from nntoolbox.messages import NotSupportedError
from nntoolbox.values import Struct


def _with_intercept(x: Grid) -> Grid:
    return np.column_stack([np.ones(len(x)), x])


class LinearModel(MatlabObject):
    """A least-squares fit with an intercept and one term for each predictor."""

    class_name = "LinearModel"

    def __init__(self, x: Grid, y: Grid, names: list[str], response: str) -> None:
        from scipy.special import stdtr

        self.names, self.response, design = names, response, _with_intercept(x)
        self.estimates, _, residuals, _, summary = regress(column(y), design)
        known = ~np.isnan(residuals.ravel())
        count = int(known.sum())
        freedom = count - int(np.linalg.matrix_rank(design[known]))
        explained, variance = summary[0], summary[3]
        errors = column(np.sqrt(variance * (np.linalg.pinv(design[known]) ** 2).sum(axis=1)))
        t = self.estimates / errors
        self.results: dict[str, Value] = {
            "Coefficients": Table(
                ["Estimate", "SE", "tStat", "pValue"],
                [self.estimates, errors, t, 2 * stdtr(freedom, -np.abs(t))],
                ["(Intercept)", *names],
            ),
            "Rsquared": Struct(
                Ordinary=explained, Adjusted=1 - (1 - explained) * (count - 1) / freedom
            ),
            "Residuals": Table(["Raw"], [residuals]),
            "Fitted": design @ self.estimates,
            "NumObservations": float(count),
            "DFE": float(freedom),
            "MSE": variance,
            "RMSE": np.sqrt(variance),
            "SSE": variance * freedom,
        }

    def field(self, name: str) -> Value:
        if name == "predict":
            return Method(predict, self)
        return self.results[name] if name in self.results else super().field(name)

    def disp_text(self) -> str:
        found, shares = self.results, self.results["Rsquared"]
        return (
            f"Linear regression model:\n    {self.response} ~ {' + '.join(['1', *self.names])}\n\n"
            f"Estimated Coefficients:\n{found['Coefficients'].disp_text()}\n"
            f"Number of observations: {found['NumObservations']:.0f}, "
            f"Error degrees of freedom: {found['DFE']:.0f}\n"
            f"Root Mean Squared Error: {found['RMSE']:.3g}\n"
            f"R-squared: {shares.Ordinary:.3g},  Adjusted R-Squared: {shares.Adjusted:.3g}\n"
        )


@builtin
def fitlm(data: Value, *more: Value) -> LinearModel:
    """Fit ``y`` to the columns of ``X``, or a table's last variable to its others."""
    is_table = class_of(data) == "table"
    if any(as_texts(each) != ["linear"] for each in more[not is_table :]):
        raise NotSupportedError("fitlm is supported as fitlm(X, y) and fitlm(table) only.")
    if is_table:
        if any(class_of(each) != "double" for each in data.columns):
            raise NotSupportedError("fitlm is supported for numeric variables only.")
        numbers = matrix("fitlm", data.contents())
        return LinearModel(numbers[:, :-1], numbers[:, -1], data.names[:-1], data.names[-1])
    if not more:
        raise MatlabError("fitlm needs the responses too: fitlm(X, y).")
    x = matrix("fitlm", data)
    x = x.T if len(x) == 1 else x
    return LinearModel(x, flat(more[0]), [f"x{k + 1}" for k in range(x.shape[1])], "y")


@builtin
def predict(model: Value, data: Value) -> Grid:
    """What a linear model gives for each row."""
    if not isinstance(model, LinearModel):
        hint = " Simulate a network with sim(net, x)." if class_of(model) == "network" else ""
        raise MatlabError(f"predict takes a model from fitlm, not {describe(model)}.{hint}")
    if class_of(data) == "table":
        data = call("horzcat", *map(data.field, model.names))
    x = matrix("predict", data)
    if x.shape[1] != len(model.names):
        raise MatlabError(f"predict: the model needs {len(model.names)} columns, not {x.shape[1]}.")
    return _with_intercept(x) @ model.estimates
