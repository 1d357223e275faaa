"""`adapt`: learning step by step."""

from __future__ import annotations

from typing import Any

from nntoolbox.messages import warn
from nntoolbox.toolbox.arguments import as_whole, outputs
from nntoolbox.toolbox.arguments.aliases import DataLike
from nntoolbox.toolbox.arguments.call_forms import without_options
from nntoolbox.toolbox.model.choices import in_force, require_chosen
from nntoolbox.toolbox.model.core import Model, model_of
from nntoolbox.toolbox.network import Network
from nntoolbox.toolbox.training.samples import Arguments
from nntoolbox.toolbox.training.stepwise import adapt_model


def adapt(
    net: Network, p: DataLike, t: DataLike | None = None, *more: Any, nargout: int | None = None
) -> Any:
    """Update a copy of a network once for each step of a sequence.

    Each weight and bias follows its own ``learnFcn`` and ``learnParam``. ``trainParam`` plays no
    part. A network of toolbox 4 or 6 makes ``net.adaptParam.passes`` passes over the sequence,
    and a later one always makes one, as in MATLAB.

    Parameters
    ----------
    net : Network
    p, t : Cell or array_like
        Inputs and targets. A `Cell`, as `con2seq` makes, has one step an entry. A matrix is a
        single step. Leave out `t` for a competitive layer or a map.
    *more
        The delay states ``pi`` and ``ai``, as for `sim`.
    nargout : int, optional
        How many of ``net, y, e, pf, af, tr`` to return; three by default.

    Returns
    -------
    net : Network
    y, e : Cell or ndarray
        The outputs and errors of the last pass, each taken before its step's update.

    Examples
    --------
    >>> from nntoolbox import con2seq, newff
    >>> net = newff([[0, 3]], [1], ["purelin"])
    >>> net.adaptParam.passes = 300
    >>> net, y, e = adapt(net, con2seq([0, 1, 2, 3]), con2seq([1, 3, 5, 7]))
    >>> net.IW[1, 1].round(2), net.b[1].round(2)
    (array([[2.]]), array([[1.]]))
    """
    count = 3 if nargout is None else as_whole(nargout, "adapt", "nargout")
    whole_model = model_of(net, "adapt").copy()
    require_chosen(whole_model, "adapt", "adapt", whole_model.release.adapter)
    arguments = Arguments(p, t, *without_options("adapt", more, {}, 2))
    results = adapt_model(whole_model, arguments, _passes(whole_model), "adapt", count)
    return outputs("adapt", results, count)


def _passes(model: Model) -> int:
    passes = int(in_force(model, "adapt", "adapt")["passes"])
    if passes == 1 or model.choices["adapt"].function == "trains":
        return passes
    warn(
        f"adapt: adaptParam.passes is {passes}, but as in MATLAB since R2010b, adaptwb makes only "
        "one pass. Call adapt in a loop to make more."
    )
    return 1
