"""The trainers called by their own names, as in ``trainlm(net, p, t)``."""

from typing import Any, Protocol

from nntoolbox.messages import NotSupportedError, warn
from nntoolbox.toolbox.model.choices import choose
from nntoolbox.toolbox.model.core import is_network, model_of
from nntoolbox.toolbox.network import Network
from nntoolbox.toolbox.releases import current_release
from nntoolbox.toolbox.training import train
from nntoolbox.values import Struct

_DOCSTRING = """Train a copy of a network by {method}.

    ``{name}(net, p, t)`` is `train` with ``net.trainFcn = "{name}"``, and takes the same
    arguments. A network that names another trainer starts from this one's default parameters.
    ``{name}("pdefaults")`` gives those.

    Examples
    --------
    >>> from nntoolbox import feedforwardnet
    >>> net, tr = {name}(feedforwardnet(2), [0, 1, 2, 3], [0, 1, 4, 9])
    >>> tr.trainFcn
    '{name}'
    """


class Trainer(Protocol):
    def __call__(
        self, net: Any, *arguments: Any, nargout: int | None = None, **options: Any
    ) -> Any: ...


def _trainer(name: str, method: str) -> Trainer:
    def trainer(net: Any, *arguments: Any, nargout: int | None = None, **options: Any) -> Any:
        if isinstance(net, str) and net in ("pdefaults", "defaultParam"):
            return Struct(current_release().trainer_defaults[name])
        if not is_network(net) and any(isinstance(value, str) for value in arguments):
            raise NotSupportedError(
                f"{name}: toolbox 2's form, which takes weights in place of a network, is not "
                "supported. Make the network with newff."
            )
        return train(_with_trainer(net, name), *arguments, nargout=nargout, **options)

    trainer.__name__ = trainer.__qualname__ = name
    trainer.__doc__ = _DOCSTRING.format(name=name, method=method)
    return trainer


def _with_trainer(net: Network, name: str) -> Network:
    model = model_of(net, name)
    if model.trainer == name:
        return net
    if Struct(model.train_parameters) != model.release.trainer_defaults.get(model.trainer):
        warn(
            f"{name}: net.trainParam belongs to {model.trainer} and is ignored. "
            f"Set net.trainFcn = {name!r} first, and the parameters after that."
        )
    model = model.copy()
    choose(model, "train", name)
    return Network(model)


traingd = _trainer("traingd", "gradient descent")
traingdm = _trainer("traingdm", "gradient descent with momentum")
traingda = _trainer("traingda", "gradient descent with an adaptive learning rate")
traingdx = _trainer("traingdx", "gradient descent with momentum and an adaptive learning rate")
trainrp = _trainer("trainrp", "resilient back-propagation")
trainlm = _trainer("trainlm", "the Levenberg-Marquardt method")
trainbr = _trainer("trainbr", "Levenberg-Marquardt with Bayesian regularization")
trainscg = _trainer("trainscg", "scaled conjugate gradients")
trainbfg = _trainer("trainbfg", "the BFGS quasi-Newton method")
trainoss = _trainer("trainoss", "the one-step secant method")
traincgf = _trainer("traincgf", "Fletcher-Reeves conjugate gradients")
traincgp = _trainer("traincgp", "Polak-Ribiere conjugate gradients")
traincgb = _trainer("traincgb", "conjugate gradients with Powell-Beale restarts")
