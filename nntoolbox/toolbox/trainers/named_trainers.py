"""The trainers called by their own names, as in ``trainlm(net, p, t)``."""

from typing import Any, Protocol

from nntoolbox.messages import NotSupportedError, warn
from nntoolbox.toolbox.model.choices import choose
from nntoolbox.toolbox.model.core import model_of
from nntoolbox.toolbox.network import Network
from nntoolbox.toolbox.releases import current_release
from nntoolbox.toolbox.trainers.trainer_defaults import MODERN
from nntoolbox.toolbox.trainers.trainer_help import docstring
from nntoolbox.toolbox.training.train import train
from nntoolbox.values import Struct
from nntoolbox.values.networks import is_network


class Trainer(Protocol):
    def __call__(
        self, net: Network, *arguments: Any, nargout: int | None = None, **options: Any
    ) -> Any: ...


def _trainer(name: str) -> Trainer:
    def trainer(net: Network, *arguments: Any, nargout: int | None = None, **options: Any) -> Any:
        if isinstance(net, str) and net in ("pdefaults", "defaultParam"):
            return Struct(current_release().trainer_defaults.get(name) or MODERN[name])
        if not is_network(net) and any(isinstance(value, str) for value in arguments):
            if name == "trainlm":
                from nntoolbox.toolbox.before_1998.old_trainers import trainlm_with_weights

                return trainlm_with_weights(net, *arguments, nargout=nargout)
            raise NotSupportedError(
                f"{name}: toolbox 2's form, which takes weights in place of a network, is not "
                "supported. Make the network with newff."
            )
        return train(_with_trainer(net, name), *arguments, nargout=nargout, **options)

    trainer.__name__ = trainer.__qualname__ = name
    trainer.__doc__ = docstring(name)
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


traingd = _trainer("traingd")
traingdm = _trainer("traingdm")
traingda = _trainer("traingda")
traingdx = _trainer("traingdx")
trainrp = _trainer("trainrp")
trainlm = _trainer("trainlm")
trainbr = _trainer("trainbr")
trainscg = _trainer("trainscg")
trainbfg = _trainer("trainbfg")
trainoss = _trainer("trainoss")
traincgf = _trainer("traincgf")
traincgp = _trainer("traincgp")
traincgb = _trainer("traincgb")
trainb = _trainer("trainb")
trainc = _trainer("trainc")
trainr = _trainer("trainr")
trains = _trainer("trains")
trainbu = _trainer("trainbu")
trainru = _trainer("trainru")
