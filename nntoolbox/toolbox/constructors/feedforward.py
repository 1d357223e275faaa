"""The functions that make feed-forward networks."""

from __future__ import annotations

from typing import Any

from nntoolbox.streams import session
from nntoolbox.toolbox.arguments.aliases import FunctionName, WholeNumbers
from nntoolbox.toolbox.constructors.feedforward_models import (
    Variant,
    from_either_form,
    from_samples,
    unconfigured,
)
from nntoolbox.toolbox.model.initialisers import initialise
from nntoolbox.toolbox.network import Network

_CHECK_NUMBERS = 21  # MATLAB's patternnet tries its performance function on a random 1-10-1 net


def newff(*arguments: Any) -> Network:
    """Make a feed-forward network, in either of MATLAB's two forms.

    ``newff(pr, sizes, transfers, trainer, learner, performance)`` is toolbox 4's. It scales and
    divides nothing, and follows toolbox 4 unless `use_release` has chosen another.

    ``newff(p, t, hidden, transfers, trainer, learner, performance, ipf, opf, division)`` is the
    later one. It scales inputs and targets to [-1, 1], and `train` holds out 30% of the samples.

    Parameters
    ----------
    pr : array_like
        The minimum and maximum of each input, as `minmax` gives them.
    sizes : list of int
        The neurons of every layer, the output layer included.
    p, t : array_like
        Inputs and targets, one sample a column.
    hidden : list of int, optional
        The neurons of the hidden layers only.
    transfers : list of str, optional
        One a layer. By default ``"tansig"``, with a ``"purelin"`` output in the later form.
    trainer, learner, performance : str, optional
        By default ``"trainlm"``, ``"learngdm"`` (for `adapt`) and ``"mse"``.
    ipf, opf : list of str, optional
        The processing functions of the input and of the output.
    division : str, optional
        By default ``"dividerand"``.

    Examples
    --------
    >>> net = newff([[-1, 2], [0, 5]], [3, 1], ["tansig", "purelin"], "traingd")
    >>> net.IW[1, 1].shape, net.divideFcn
    ((3, 2), '')
    >>> from nntoolbox import use_release
    >>> use_release("modern")
    >>> net = newff([[0, 1, 2, 3]], [[0, 1, 4, 9]], 5)
    >>> net.IW[1, 1].shape, net.divideFcn
    ((5, 1), 'dividerand')
    """
    return Network(from_either_form("newff", arguments, Variant()))


def newcf(*arguments: Any) -> Network:
    """Make a cascade, in which every layer reads the input and all earlier layers.

    It takes the arguments of `newff`, in either form.

    Examples
    --------
    >>> net = newcf([[-1, 2], [0, 5]], [3, 1], ["tansig", "purelin"])
    >>> net.IW[2, 1].shape
    (1, 2)
    """
    return Network(from_either_form("newcf", arguments, Variant(cascade=True)))


def newfit(*arguments: Any) -> Network:
    """Make a network for fitting a function. It takes the later arguments of `newff`.

    Examples
    --------
    >>> newfit([[0, 1, 2, 3]], [[0, 1, 4, 9]], 5).trainFcn
    'trainlm'
    """
    model = from_samples("newfit", arguments, Variant())
    model.plots += ("plotfit",)
    return Network(model)


def newpr(*arguments: Any) -> Network:
    """Make a network for recognising patterns. It takes the later arguments of `newff`.

    As in MATLAB, the output layer is always ``"tansig"`` and the trainer always ``"trainscg"``.

    Examples
    --------
    >>> newpr([[0, 1, 2, 3]], [[0, 0, 1, 1]], 5).trainFcn
    'trainscg'
    """
    net = Network(
        from_samples("newpr", arguments, Variant(trainer="trainscg", overrules_trainer=True))
    )
    net.layers[net.numLayers].transferFcn = "tansig"
    net.trainFcn = "trainscg"
    net.plotFcns = ["plotperform", "plottrainstate", "plotconfusion", "plotroc"]
    return net


def feedforwardnet(hiddenSizes: WholeNumbers = 10, trainFcn: FunctionName | None = None) -> Network:
    """Make a network of ``"tansig"`` layers with a linear output, to be sized by `train`.

    It scales inputs and targets to [-1, 1], and `train` holds out 30% of the samples.

    Parameters
    ----------
    hiddenSizes : int or list of int
        The neurons of each hidden layer. An empty list gives a linear network.
    trainFcn : str, optional
        By default ``"trainlm"``.

    Examples
    --------
    >>> feedforwardnet([8, 4]).numLayers
    3
    """
    return Network(unconfigured("feedforwardnet", "Feed-Forward", hiddenSizes, trainFcn))


def fitnet(hiddenSizes: WholeNumbers = 10, trainFcn: FunctionName | None = None) -> Network:
    """Make a network for fitting a function: `feedforwardnet` under another name.

    Examples
    --------
    >>> fitnet(10, "trainbr").name
    'Function Fitting Neural Network'
    """
    model = unconfigured("fitnet", "Function Fitting", hiddenSizes, trainFcn)
    model.plots += ("plotfit",)
    initialise(model)  # a second time, as MATLAB does, which moves the random stream on
    return Network(model)


def cascadeforwardnet(
    hiddenSizes: WholeNumbers = 10, trainFcn: FunctionName | None = None
) -> Network:
    """Make a `feedforwardnet` in which every layer reads the input and all earlier layers.

    Examples
    --------
    >>> cascadeforwardnet(5).inputConnect.ravel()
    array([ True,  True])
    """
    return Network(
        unconfigured("cascadeforwardnet", "Cascade-Forward", hiddenSizes, trainFcn, cascade=True)
    )


def patternnet(
    hiddenSizes: WholeNumbers = 10,
    trainFcn: FunctionName | None = None,
    performFcn: FunctionName | None = None,
) -> Network:
    """Make a classifier with a ``"softmax"`` output, for targets with one 1 in each column.

    A target of one row, holding 0 and 1, gets a ``"logsig"`` output instead. In toolbox 7
    the output is ``"tansig"``, the targets are scaled, and the performance function is ``"mse"``.

    Parameters
    ----------
    hiddenSizes : int or list of int
        The neurons of each hidden layer.
    trainFcn, performFcn : str, optional
        By default ``"trainscg"`` and ``"crossentropy"``.

    Examples
    --------
    >>> patternnet(10).layers[2].transferFcn
    'softmax'
    """
    model = unconfigured(
        "patternnet", "Pattern Recognition", hiddenSizes, trainFcn, performFcn, classifies=True
    )
    if model.release.softmax_patternnet:
        session.current().skip(_CHECK_NUMBERS)
    initialise(model)
    return Network(model)
