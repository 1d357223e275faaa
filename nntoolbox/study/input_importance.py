"""`importance`: how much each input of a trained network matters."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike

from nntoolbox.engine.task import Floats
from nntoolbox.messages import NotSupportedError
from nntoolbox.study.connection_weights import garson, olden
from nntoolbox.study.scores import codes_classes
from nntoolbox.study.sensitivity import partial_derivatives, permutation_losses
from nntoolbox.study.tables import aligned
from nntoolbox.toolbox import running
from nntoolbox.toolbox.arguments import as_whole, require_finite
from nntoolbox.toolbox.labels import names_of, row_labels
from nntoolbox.toolbox.model.core import Model, model_of
from nntoolbox.toolbox.names import function_name, is_blank
from nntoolbox.toolbox.network import Network
from nntoolbox.toolbox.plots.canvas import Plot, present
from nntoolbox.toolbox.simulation import sim

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure
    from pandas import DataFrame

METHODS = ("permutation", "derivatives", "garson", "olden")
_OTHER_NAMES = dict.fromkeys(
    ("derivative", "partial", "partial derivatives", "partial_derivatives", "pad"), "derivatives"
)
_MOST_BARS, _MOST_OUTPUTS_PRINTED, _LONGEST_LABEL = 30, 6, 40
_UNSCALED = "The network does not scale its inputs, so this compares only inputs of like ranges."


@dataclass(frozen=True, eq=False)
class Importance:
    """The result of `importance`. It prints as a table, with the most important input first.

    Attributes
    ----------
    method : str
    measure : str
        What the numbers mean.
    inputs, outputs : list of str
        Their names.
    importance : array
        A number for each input, in the order of the inputs.
    by_output : array or None
        The same for each output alone, with a row for each input and a column for each output.
        Permutation for classes has none.
    deviation : array or None
        For permutation: the standard deviation of `importance` from one shuffle to the next.
    slopes : array or None
        For derivatives: the mean of ∂output/∂input, in the data's own units, laid out as
        `by_output` is.

    Examples
    --------
    >>> from nntoolbox import newlind
    >>> net = newlind([[0, 1, 0], [0, 0, 1]], [0, 3, -1])
    >>> importance(net, method="olden").importance.round(6)
    array([ 3., -1.])
    """

    method: str
    measure: str
    inputs: list[str]
    outputs: list[str]
    importance: Floats
    by_output: Floats | None
    deviation: Floats | None = None
    slopes: Floats | None = None
    notes: list[str] = field(default_factory=list)

    def to_pandas(self) -> "DataFrame":
        """A data frame with a row for each input, in their order, and a column ``importance``.

        Examples
        --------
        >>> from nntoolbox import newlind
        >>> net = newlind([[0, 1, 0], [0, 0, 1]], [0, 3, -1])
        >>> importance(net, method="garson").to_pandas()["importance"].round(6).to_dict()
        {'input 1': 0.75, 'input 2': 0.25}
        """
        import pandas

        titles, columns = zip(*self._columns(), strict=True)
        index = pandas.Index(self.inputs, name="input")
        return pandas.DataFrame(np.column_stack(columns), index, list(titles))

    def plot(self, ax: "Axes | None" = None) -> "Figure":
        """Draw a bar for each input, with the most important at the top. At most 30 are drawn.

        Examples
        --------
        >>> from nntoolbox import newlind
        >>> net = newlind([[0, 1, 0], [0, 0, 1]], [0, 3, -1])
        >>> importance(net, method="garson").plot().savefig("importance.png")
        """
        height = 1.6 + 0.3 * min(len(self.inputs), _MOST_BARS)
        return present(Plot("importance", [self._paint], (6.0, height)), ax)

    def __repr__(self) -> str:
        columns = self._columns(len(self.outputs) <= _MOST_OUTPUTS_PRINTED)
        rows = [["input", *(title for title, _ in columns)]]
        for place in self._ranking():
            rows.append([self.inputs[place], *(f"{column[place]:.3g}" for _, column in columns)])
        return "\n".join([aligned(rows), "", f"Importance: {self.measure}.", *self.notes])

    def _columns(self, for_each_output: bool = True) -> list[tuple[str, Floats]]:
        columns = [("importance", self.importance)]
        if self.deviation is not None:
            columns.append(("deviation", self.deviation))
        if len(self.outputs) == 1:
            if self.slopes is not None:
                columns.append(("mean slope", self.slopes[:, 0]))
        elif for_each_output:
            for title, table in ("for", self.by_output), ("mean slope of", self.slopes):
                if table is not None:
                    titles = [f"{title} {name}" for name in self.outputs]
                    columns += zip(titles, table.T, strict=True)
        return columns

    def _ranking(self) -> list[int]:
        # Olden's sign is a direction. In permutation, less than zero means no importance.
        sizes = np.abs(self.importance) if self.method == "olden" else self.importance
        return np.argsort(-sizes, kind="stable").tolist()

    def _paint(self, axes: "Axes") -> None:
        from nntoolbox.toolbox.plots.lettering import plain

        shown = self._ranking()[:_MOST_BARS]
        values, places = self.importance[shown], range(len(shown))
        whiskers = None if self.deviation is None else self.deviation[shown]
        axes.barh(places, values, xerr=whiskers, color=np.where(values < 0, "C3", "C0").tolist())
        axes.set_yticks(places, [self.inputs[place][:_LONGEST_LABEL] for place in shown])
        for label in axes.get_yticklabels():
            plain(label)
        axes.invert_yaxis()
        axes.axvline(0, color="black", linewidth=0.8)
        axes.set_xlabel(self.measure[0].upper() + self.measure[1:], wrap=True)
        title = "Importance of the inputs"
        if len(shown) < len(self.inputs):
            title = f"The {len(shown)} most important of {len(self.inputs):,} inputs"
        axes.set_title(title, fontsize="medium")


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
    if given != kept and sorted(given) == sorted(kept):
        raise ValueError(
            f"importance: the network's {kind}s are {kept}, but the data has them in the order "
            f"{given}. Put the rows in the network's order."
        )
    return given


def _usable_samples(
    net: Network, p: ArrayLike | None, t: ArrayLike | None, method: str
) -> tuple[Floats, Floats]:
    """The inputs and targets of the samples that have both an output and a target."""
    if is_blank(p):
        raise ValueError(
            f"importance: the method {method!r} needs data, as in importance(net, p, t). "
            'Only method="garson" and method="olden" need none.'
        )
    model = model_of(net, "importance")
    given = running.read_inputs(model, p, None, "importance")
    inputs = given.stacked
    require_finite(inputs, "importance", "p", True)
    targets = outputs = sim(net, inputs)
    if not is_blank(t):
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
