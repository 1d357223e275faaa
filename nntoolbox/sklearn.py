"""Networks as scikit-learn estimators, with samples in rows."""

import numbers
import secrets
from collections.abc import Mapping, Sequence
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from nntoolbox import feedforwardnet, patternnet, sim, train
from nntoolbox.engine.task import Floats
from nntoolbox.streams import Stream, session
from nntoolbox.toolbox.model.labels import keep_names
from nntoolbox.toolbox.network import Network

try:
    from sklearn.base import BaseEstimator, ClassifierMixin, MultiOutputMixin, RegressorMixin
    from sklearn.utils.multiclass import check_classification_targets
    from sklearn.utils.validation import check_is_fitted, check_random_state, validate_data
except ImportError as error:
    raise ImportError(
        "nntoolbox.sklearn needs the package scikit-learn, 1.6 or later. "
        "Install it with: pip install --upgrade scikit-learn",
        name="sklearn",
    ) from error

__all__ = ["NetClassifier", "NetRegressor"]

_FEWEST_TO_DIVIDE = 20  # with fewer samples, as in XOR, each is needed for training
_LEAST_SQUARES_TRAINERS = ("trainlm", "trainbr")


class _NetEstimator(BaseEstimator):
    net_: Network

    def __init__(
        self,
        hidden_layer_sizes: int | Sequence[int] = (10,),
        *,
        trainer: str | None = None,
        transfer: str = "tansig",
        epochs: int = 1000,
        validation_fraction: float = 0.15,
        regularization: float = 0.0,
        train_param: Mapping[str, float | str] | None = None,
        random_state: int | np.random.RandomState | None = None,
    ) -> None:
        self.hidden_layer_sizes = hidden_layer_sizes
        self.trainer = trainer
        self.transfer = transfer
        self.epochs = epochs
        self.validation_fraction = validation_fraction
        self.regularization = regularization
        self.train_param = train_param
        self.random_state = random_state

    def _new_network(self) -> Network:
        raise NotImplementedError

    def _train(self, samples: Floats, targets: Floats) -> Self:
        share = self.validation_fraction
        if not (isinstance(share, numbers.Real) and 0 <= float(share) < 1):
            raise ValueError(f"validation_fraction must be from 0 to below 1, not {share!r}.")
        with session.using(Stream.twister(self._seed())):
            net = self._new_network()
            for layer in range(1, net.numLayers):
                net.layers[layer].transferFcn = self.transfer
            for port, data in (net.input, samples), (net.output, targets):
                if (data == data[0]).all():  # removing the constant rows would leave none
                    port.processFcns = []
            net.performParam.regularization = self.regularization
            if share and len(samples) >= _FEWEST_TO_DIVIDE:
                net.divideParam.trainRatio, net.divideParam.valRatio = 1 - share, share
                net.divideParam.testRatio = 0
            else:
                net.divideFcn = "dividetrain"
            for name, value in {"epochs": self.epochs, **(self.train_param or {})}.items():
                net.trainParam[name] = value
            if hasattr(self, "feature_names_in_"):
                keep_names(net, "input", self.feature_names_in_)
            self.net_, self.tr_ = train(net, samples.T, targets.T, nargout=2)
        self.n_iter_ = self.tr_.num_epochs
        return self

    def _seed(self) -> int:
        if self.random_state is None:
            return secrets.randbits(32)  # NumPy's global state is the user's
        generator = check_random_state(self.random_state)  # which refuses a bad value
        if isinstance(self.random_state, int | np.integer):
            return int(self.random_state)
        return int(generator.randint(2**31))

    def _outputs(self, X: ArrayLike) -> Floats:
        check_is_fitted(self, "net_")
        return sim(self.net_, validate_data(self, X, dtype=np.float64, reset=False).T).T


class NetRegressor(MultiOutputMixin, RegressorMixin, _NetEstimator):
    """A `feedforwardnet` as a scikit-learn regressor. It scales inputs and targets by itself.

    Parameters
    ----------
    hidden_layer_sizes : int or sequence of int
    trainer : str, optional
        Any of the toolbox's. By default ``"trainlm"``.
    transfer : str
        The transfer function of the hidden layers.
    epochs : int
        The most that may be used.
    validation_fraction : float
        The share of the samples that is held out to stop training early. Of fewer than 20
        samples, none are.
    regularization : float
        From 0 to 1: the weight of the mean squared weight in the performance.
    train_param : dict, optional
        Further fields of ``net.trainParam``, such as ``{"goal": 1e-3, "lr": 0.05}``.
    random_state : int or numpy.random.RandomState, optional
        A number acts as ``rng(random_state)`` does, but the session's stream is left alone.

    Attributes
    ----------
    net_ : Network
        The trained network, for `save`, the plots and the exports. Its ``userdata`` keeps the
        names of a data frame's columns, and of the classes.
    tr_ : structure
        Its training record.
    n_iter_ : int
        The epochs that were used.

    Examples
    --------
    >>> X = np.linspace(0, 3, 60)[:, None]
    >>> NetRegressor(5, random_state=0).fit(X, np.sin(X[:, 0])).predict([[1.57]]).round(2)
    array([1.])
    """

    def _new_network(self) -> Network:
        return feedforwardnet(self.hidden_layer_sizes, self.trainer)

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Train a new network on samples in rows, with one target each or a row of them."""
        samples, targets = validate_data(
            self, X, y, dtype=np.float64, multi_output=True, y_numeric=True
        )
        self._flat = targets.ndim == 1
        return self._train(samples, targets.reshape(len(samples), -1))

    def predict(self, X: ArrayLike) -> Floats:
        """The outputs, in the shape that the targets had."""
        outputs = self._outputs(X)
        return outputs[:, 0] if self._flat else outputs


class NetClassifier(ClassifierMixin, _NetEstimator):
    """A `patternnet` as a scikit-learn classifier. It scales its inputs by itself.

    It has the parameters and attributes of `NetRegressor`, and ``classes_``. The default trainer
    is ``"trainscg"``. It minimises the cross-entropy, or the mean squared error under ``"trainlm"``
    and ``"trainbr"``, which can minimise nothing else.

    Examples
    --------
    >>> X, y = [[0, 0], [0, 1], [1, 0], [1, 1]], ["same", "mixed", "mixed", "same"]
    >>> NetClassifier(random_state=0).fit(X, y).predict([[0, 1], [1, 1]]).tolist()
    ['mixed', 'same']
    """

    def _new_network(self) -> Network:
        loss = "mse" if self.trainer in _LEAST_SQUARES_TRAINERS else "crossentropy"
        net = patternnet(self.hidden_layer_sizes, self.trainer, loss)
        keep_names(net, "class", self.classes_)
        keep_names(net, "output", self.classes_)
        return net

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Train a new network on samples in rows, with one label each."""
        samples, labels = validate_data(self, X, y, dtype=np.float64)
        check_classification_targets(labels)
        self.classes_, members = np.unique(labels, return_inverse=True)
        if len(self.classes_) < 2:
            raise ValueError("NetClassifier needs at least two classes, but y has only one class.")
        return self._train(samples, np.eye(len(self.classes_))[members])

    def predict_proba(self, X: ArrayLike) -> Floats:
        """The probability of each of `classes_`, in a row for each sample."""
        return self._outputs(X)

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        """The most probable class of each sample."""
        best = self._outputs(X).argmax(axis=1)
        return self.classes_[best]
