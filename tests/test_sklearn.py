import importlib
import sys

import numpy as np
import pytest
from sklearn.datasets import load_iris
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import check_estimator

from nntoolbox import feedforwardnet, newff, rand, rng, sim, train
from nntoolbox.sklearn import NetClassifier, NetRegressor

X = np.linspace(-2, 2, 60)[:, None]
Y = 100 + 30 * np.sin(2 * X[:, 0])


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.SkipTestWarning")
@pytest.mark.parametrize("estimator", [NetRegressor, NetClassifier])
def test_check_estimator(estimator):
    results = check_estimator(estimator())
    assert sum(result["status"] == "passed" for result in results) > 40


def test_a_seed_gives_the_toolboxs_numbers():
    rng(7)
    net = feedforwardnet(4)
    net.divideParam.trainRatio, net.divideParam.testRatio = 0.85, 0
    net = train(net, X.T, Y)
    fitted = NetRegressor(4, random_state=7).fit(X, Y)
    np.testing.assert_allclose(fitted.predict(X), sim(net, X.T)[0], rtol=1e-9)


@pytest.mark.parametrize("random_state", [None, 3, np.random.RandomState(3)])
def test_the_session_is_left_alone(random_state):
    numpy_state = np.random.get_state()[1].copy()
    NetRegressor(2, epochs=3, random_state=random_state).fit(X, Y)
    NetClassifier(2, epochs=3, random_state=random_state).fit(X, Y > 100)
    assert rand() == 0.9501292851471754  # the first number of MATLAB 7.0
    assert newff([[0, 1]], [1]).trainParam.epochs == 100
    assert (np.random.get_state()[1] == numpy_state).all()


def test_grid_search_over_a_pipeline():
    pipeline = make_pipeline(StandardScaler(), NetClassifier(random_state=0, epochs=60))
    grid = {
        "netclassifier__hidden_layer_sizes": [3, (4, 3)],
        "netclassifier__trainer": ["trainscg", "trainlm"],
    }
    search = GridSearchCV(pipeline, grid, cv=3, error_score="raise").fit(
        *load_iris(return_X_y=True)
    )
    assert search.best_score_ > 0.93


def test_parameters_reach_the_network():
    settings = {"trainer": "traingd", "transfer": "logsig", "epochs": 4, "regularization": 0.1}
    fitted = NetRegressor(train_param={"lr": 1e-5}, validation_fraction=0, **settings).fit(X, Y)
    net = fitted.net_
    assert (net.trainFcn, net.layers[1].transferFcn, net.trainParam.lr) == (
        "traingd",
        "logsig",
        1e-5,
    )
    assert (net.performParam.regularization, fitted.n_iter_, len(fitted.tr_.valInd)) == (0.1, 4, 0)


def test_constant_targets_and_constant_features():
    assert NetRegressor(random_state=0).fit(X, 0 * Y + 3).predict(X) == pytest.approx(3)
    flat = NetRegressor(random_state=0, validation_fraction=0).fit(0 * X, Y)
    assert flat.predict(X[:1]) == pytest.approx(Y.mean())


@pytest.mark.parametrize(
    ("parameters", "cause"),
    [({"validation_fraction": 1}, "validation_fraction"), ({"trainer": "trainml"}, "trainlm")],
)
def test_bad_parameters_are_named(parameters, cause):
    with pytest.raises(ValueError, match=cause):
        NetRegressor(**parameters).fit(X, Y)


def test_a_missing_package_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "sklearn.base", None)
    monkeypatch.delitem(sys.modules, "nntoolbox.sklearn")
    with pytest.raises(ImportError, match=r"pip install .*scikit-learn"):
        importlib.import_module("nntoolbox.sklearn")


def test_the_network_keeps_the_names_of_columns_and_classes():
    import pandas as pd

    samples = pd.DataFrame({"width": [0, 0, 1, 1], "height": [0, 1, 0, 1]})
    data = NetClassifier(epochs=2).fit(samples, ["oak", "ash", "ash", "oak"]).net_.userdata
    assert (list(data.inputNames), list(data.classNames)) == (["width", "height"], ["ash", "oak"])
