"""Functions that Octave lacks, against scikit-learn and pandas, which the library does not use."""

import numpy as np
import pandas as pd
import pytest
from sklearn import linear_model, metrics, model_selection, neighbors, preprocessing

from nntoolbox.matlab.scripts import run_text

NUMBERS = np.random.default_rng(0).normal(size=(24, 5)).round(3)
X, Y, SCORES = NUMBERS[:, :3], NUMBERS[:, 3], NUMBERS[:, 4]
LABELS = np.arange(24) % 3 + 1
GUESSES = np.where(SCORES > 0.5, 1, LABELS)
SERIES = pd.Series(Y)
GAPPY = SERIES.mask(LABELS == 2)
DATES = pd.to_datetime(["2020-01-31 06:00", "2020-03-01 18:30"])
SETUP = "".join(
    f"{name} = reshape({value.ravel('F').tolist()}, 24, []);"
    for name, value in {"X": X, "y": Y, "s": SCORES, "g": LABELS, "h": GUESSES}.items()
)
SETUP += "n = y; n(g == 2) = NaN; d = datetime({'2020-01-31 06:00:00'; '2020-03-01 18:30:00'});"


def is_past_quartiles(series):
    low, high = np.quantile(series, [0.25, 0.75], method="hazen")
    return ~series.between(low - 0.5 * (high - low), high + 0.5 * (high - low))


FAR = is_past_quartiles(SERIES)
QUARTILES = "'quartiles', 'ThresholdFactor', 0.5"
FOLDS = model_selection.StratifiedKFold(4).split(X, LABELS)
CASES = {
    "normalize(X)": pd.DataFrame(X).apply(lambda x: (x - x.mean()) / x.std()),
    "normalize(X, 'range', [-1 1])": preprocessing.minmax_scale(X, (-1, 1)),
    "normalize(X, 2, 'norm')": preprocessing.normalize(X),
    "dummyvar(g)": pd.get_dummies(LABELS),
    "onehotencode(categorical(g), 2)": pd.get_dummies(LABELS),
    "double(onehotdecode(X, 1:3, 2))": X.argmax(axis=1) + 1,
    "findgroups(round(y))": SERIES.round().rank(method="dense"),
    "splitapply(@mean, y, g)": SERIES.groupby(LABELS).mean(),
    "discretize(y, -2:1)": pd.cut(SERIES, range(-2, 2), right=False, labels=False) + 1,
    "histcounts(y, -2:1)": pd.cut(SERIES, range(-2, 2), right=False).value_counts(sort=False),
    "maxk(y, 3)": SERIES.nlargest(3),
    "mink(y, 3)": SERIES.nsmallest(3),
    "clip(y, -1, 0.5)": SERIES.clip(-1, 0.5),
    "roundn(y * pi, -2)": (SERIES * np.pi).round(2),
    "[nanmedian(n) nanvar(n)]": [GAPPY.median(), GAPPY.var()],
    "[anynan(n) anymissing(y)]": [GAPPY.hasnans, SERIES.hasnans],
    f"isoutlier(y, {QUARTILES})": FAR,
    f"rmoutliers(y, {QUARTILES})": SERIES[~FAR],
    f"filloutliers(y, 'previous', {QUARTILES})": SERIES.mask(FAR).ffill(),
    "a = smooth(y); a = a(3:22)": SERIES.rolling(5).mean()[4:],
    "smoothdata(y, 'movmedian', 5)": SERIES.rolling(5, center=True, min_periods=1).median(),
    "rmse(s, y)": metrics.mean_squared_error(Y, SCORES) ** 0.5,
    "mape(s, y)": 100 * metrics.mean_absolute_percentage_error(Y, SCORES),
    "[~, ~, ~, a] = perfcurve(g, s, 1)": metrics.roc_auc_score(LABELS == 1, SCORES),
    "p = classperf(g, h); a = p.CorrectRate": metrics.accuracy_score(LABELS, GUESSES),
    "silhouette(X, g, 'euclidean')": metrics.silhouette_samples(X, LABELS),
    "knnsearch(X, -X, 'K', 3) - 1": neighbors.KDTree(X).query(-X, 3)[1],
    "predict(fitlm(X, y), -X)": linear_model.LinearRegression().fit(X, Y).predict(-X),
    "lsqminnorm([X, X], y)": linear_model.LinearRegression(fit_intercept=False)
    .fit(np.hstack([X, X]), Y)
    .coef_,
    "crosstab(crossvalind('Kfold', g, 4), g)": [np.bincount(LABELS[f])[1:] for _, f in FOLDS],
    "lagmatrix(y, [1 -2])": pd.concat([SERIES.shift(1), SERIES.shift(-2)], axis=1),
    "[years(diff(d)) days(diff(d)) hours(diff(d)) minutes(diff(d)) seconds(diff(d))]": [
        (DATES[1] - DATES[0]) / pd.Timedelta(unit)
        for unit in ("365.2425 days", "1 day", "1 h", "1 min", "1 s")
    ],
    "day(d + calmonths(1) + calyears(1))": (
        DATES + pd.DateOffset(months=1) + pd.DateOffset(years=1)
    ).day,
    "hour(d + caldays(2) + duration(7, 40, 0))": (DATES + pd.Timedelta("2 days 07:40:00")).hour,
    "isweekend(d)": DATES.day_of_week >= 5,
}


@pytest.mark.parametrize("call", CASES)
def test_call_agrees_with_another_library(call):
    code = call if " = " in call else f"a = {call}"
    found = np.squeeze(run_text(f"{SETUP} {code};")["a"]).astype(float)
    np.testing.assert_allclose(found, np.asarray(CASES[call], float), rtol=1e-7, atol=1e-12)
