"""`importance`: how much each input of a trained network matters."""

import numpy as np
from numpy.typing import ArrayLike

from nntoolbox.engine.task import Floats
from nntoolbox.messages import NotSupportedError
from nntoolbox.study.connection_weights import garson, olden
from nntoolbox.study.importance_result import Importance
from nntoolbox.study.scores import codes_classes
from nntoolbox.study.sensitivity import partial_derivatives, permutation_losses
from nntoolbox.toolbox.arguments import as_whole, is_empty, require_finite
from nntoolbox.toolbox.arguments.function_names import function_name
from nntoolbox.toolbox.model.core import Model, model_of
from nntoolbox.toolbox.model.labels import names_of, require_order, row_labels
from nntoolbox.toolbox.network import Network
from nntoolbox.toolbox.simulation import running
from nntoolbox.toolbox.simulation.sim import sim

METHODS = ("permutation", "derivatives", "garson", "olden")
_OTHER_NAMES = dict.fromkeys(
    ("derivative", "partial", "partial derivatives", "partial_derivatives", "pad"), "derivatives"
)
_UNSCALED = "The network does not scale its inputs, so this compares only inputs of like ranges."


def importance(
    net: Network,
    p: ArrayLike | None = None,
    t: ArrayLike | None = None,
    method: str = "permutation",
    *,
    repeats: int = 10,
    seed: int = 0,
) -> Importance:
    """Measure how much each input of a trained network matters.

    ``"permutation"``
        Shuffle one input among the samples, and measure how much R² falls. For targets that are
        classes, measure how much the share misclassified rises.
    ``"derivatives"``
        Input i gets the mean of (s_i ∂y/∂x_i)² over the samples, as a share of the sum for all
        inputs. s_i is the input's standard deviation, so its unit does not matter.
    ``"garson"``
        Input i gets Σ_h |v_h| |w_hi| / Σ_j |w_hj|, as a share of the sum for all inputs. w holds
        the weights of the hidden neurons h, and v those of the output. In a deeper network or a
        cascade, every neuron is divided among its sources in that way (Gedeon).
    ``"olden"``
        Input i gets Σ_h v_h w_hi, or in general the sum over all paths of the product of their
        weights. The sign tells whether the output rises or falls with the input.

    With several outputs, the importance is the mean of theirs, without Olden's signs. The last two
    methods use the weights as they are stored, which act on the scaled inputs. An input that the
    network removes gets 0. Networks with delays are refused.

    Parameters
    ----------
    net : Network
        Labels come from ``net.userdata.inputNames`` and ``outputNames``, or from a data frame.
    p, t : array_like, optional
        Inputs and targets as for `train`, one sample a column. Garson's and Olden's methods need
        neither, and derivatives need only `p`. Without `t`, permutation takes the network's own
        outputs for the targets.
    method : {"permutation", "derivatives", "garson", "olden"}
    repeats : int
        How often permutation shuffles each input.
    seed : int
        For other shuffles. The session's own random numbers are left alone.

    Returns
    -------
    Importance

    Examples
    --------
    >>> from nntoolbox import newlind
    >>> p = np.array([[0, 1, 0, 1], [0, 0, 1, 1]])
    >>> net = newlind(p, 3 * p[0] - p[1])
    >>> print(importance(net, p, method="derivatives"))
    input    importance  mean slope
    input 1  0.9         3
    input 2  0.1         -1
    <BLANKLINE>
    Importance: share of the squared partial derivatives.

    References
    ----------
    Breiman (2001), "Random forests", Machine Learning 45(1), for permutation.

    Dimopoulos, Bourret and Lek (1995), "Use of some sensitivity criteria for choosing networks
    with good generalization ability", Neural Processing Letters 2(6), for derivatives.

    Garson (1991), "Interpreting neural-network connection weights", AI Expert 6(4).

    Gedeon (1997), "Data mining of inputs: analysing magnitude and functional measures",
    International Journal of Neural Systems 8(2).

    Olden and Jackson (2002), "Illuminating the 'black box': a randomization approach for
    understanding variable contributions in artificial neural networks", Ecological Modelling 154.
    """
    model = model_of(net, "importance")
    model.require_runnable("importance")
    method = _OTHER_NAMES.get(str(method).lower(), method)
    method = function_name(method, METHODS, "importance: the method")
    if model.wiring.has_memory:
        raise NotSupportedError(
            "importance: a network with delays is not supported, because its output also depends "
            "on earlier steps. Train a fitnet whose inputs are the delayed values, a row for each."
        )
    if not np.isfinite(model.weight_vector()).all():
        raise ValueError("importance: some weights are NaN or infinite. Train the network again.")
    input_names = _names(model, "input", sum(model.input_sizes), p)
    output_names = _names(model, "output", sum(model.output_sizes), t)
    deviation, slopes, notes = None, None, []

    if method == "permutation":
        repeats = as_whole(repeats, "importance", "repeats", 1)
        inputs, targets = _usable_samples(net, p, t, method)
        seed = as_whole(seed, "importance", "seed")
        losses = permutation_losses(net, inputs, targets, repeats, seed)
        overall = np.nanmean(losses, axis=1)  # a constant target has no R², and gives NaN
        values, deviation, table = overall.mean(axis=0), overall.std(axis=0), losses.mean(axis=0).T
        measure = "fall in R2 when the input is shuffled"
        if codes_classes(targets):
            measure, table = "rise in the share misclassified when the input is shuffled", None
    elif method == "derivatives":
        shares, mean_slopes = partial_derivatives(net, _usable_samples(net, p, None, method)[0])
        values, table, slopes = _mean_over_outputs(shares), shares.T, mean_slopes.T
        measure = "share of the squared partial derivatives"
    elif method == "garson":
        table = garson(model).T
        values, measure = _mean_over_outputs(table.T), "share of the weights (Garson)"
    else:
        table = olden(model).T
        values, measure = table[:, 0], "sum of the products of the weights (Olden)"
        if len(output_names) > 1:
            values, measure = _mean_over_outputs(table.T), f"mean size of the {measure}"
    if method in ("garson", "olden") and not _scales_inputs(model):
        notes.append(_UNSCALED)
    return Importance(
        method, measure, input_names, output_names, values, table, deviation, slopes, notes
    )


def _mean_over_outputs(table: Floats) -> Floats:
    """Outputs that depend on no input, such as removed constant rows, do not count."""
    return np.abs(table).sum(axis=0) / max(np.count_nonzero(table.any(axis=1)), 1)


def _scales_inputs(model: Model) -> bool:
    return all(
        {"mapminmax", "mapstd"} & set(port.listed or port.functions) for port in model.inputs
    )


def _names(model: Model, kind: str, count: int, data: ArrayLike | None) -> list[str]:
    kept, given = names_of(model, kind, count), row_labels(data)
    if given is None or len(given) != count:
        return kept
    require_order("importance", kind, kept, data)
    return given


def _usable_samples(
    net: Network, p: ArrayLike | None, t: ArrayLike | None, method: str
) -> tuple[Floats, Floats]:
    """The inputs and targets of the samples that have both an output and a target."""
    if is_empty(p):
        raise ValueError(
            f"importance: the method {method!r} needs data, as in importance(net, p, t). "
            'Only method="garson" and method="olden" need none.'
        )
    model = model_of(net, "importance")
    given = running.read_inputs(model, p, None, "importance")
    inputs = given.stacked
    require_finite(inputs, "importance", "p", True)
    targets = outputs = sim(net, inputs)
    if not is_empty(t):
        targets = running.read_targets(model, t, given, "importance").stacked
        require_finite(targets, "importance", "t", True)
    # A step function gives a number even for NaN, so look at the inputs too.
    processed = inputs if model.prepare is None else model.prepare(inputs)
    usable = ~np.isnan(processed).any(axis=0) & np.isfinite(outputs).all(axis=0)
    usable &= ~np.isnan(targets).all(axis=0)
    if usable.sum() < 2:
        raise ValueError(
            f"importance: it needs at least two samples without NaN, but p has {usable.sum()}."
        )
    return inputs[:, usable], targets[:, usable]
