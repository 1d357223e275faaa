"""The result of `importance`: its table and its plot."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

import numpy as np

from nntoolbox.engine.task import Floats
from nntoolbox.messages import optional_package
from nntoolbox.study.text_tables import aligned
from nntoolbox.toolbox.plots.panels import Plot, present

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure
    from pandas import DataFrame

_MOST_BARS, _MOST_OUTPUTS_PRINTED, _LONGEST_LABEL = 30, 6, 40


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
    >>> from nntoolbox.study import importance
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
        >>> from nntoolbox.study import importance
        >>> net = newlind([[0, 1, 0], [0, 0, 1]], [0, 3, -1])
        >>> importance(net, method="garson").to_pandas()["importance"].round(6).to_dict()
        {'input 1': 0.75, 'input 2': 0.25}
        """
        pandas = optional_package("pandas", "to_pandas")
        titles, columns = zip(*self._columns(), strict=True)
        index = pandas.Index(self.inputs, name="input")
        return pandas.DataFrame(np.column_stack(columns), index, list(titles))

    def plot(self, ax: "Axes | None" = None) -> "Figure":
        """Draw a bar for each input, with the most important at the top. At most 30 are drawn.

        Examples
        --------
        >>> from nntoolbox import newlind
        >>> from nntoolbox.study import importance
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
        if self.method == "olden":
            sizes = np.abs(self.importance)
        else:
            sizes = self.importance
        return np.argsort(-sizes, kind="stable").tolist()

    def _paint(self, axes: "Axes") -> None:
        from nntoolbox.toolbox.plots.text_and_fonts import as_plain_text

        shown = self._ranking()[:_MOST_BARS]
        values, places = self.importance[shown], range(len(shown))
        whiskers = None if self.deviation is None else self.deviation[shown]
        axes.barh(places, values, xerr=whiskers, color=np.where(values < 0, "C3", "C0").tolist())
        axes.set_yticks(places, [self.inputs[place][:_LONGEST_LABEL] for place in shown])
        for label in axes.get_yticklabels():
            as_plain_text(label)
        axes.invert_yaxis()
        axes.axvline(0, color="black", linewidth=0.8)
        axes.set_xlabel(self.measure[0].upper() + self.measure[1:], wrap=True)
        title = "Importance of the inputs"
        if len(shown) < len(self.inputs):
            title = f"The {len(shown)} most important of {len(self.inputs):,} inputs"
        axes.set_title(title, fontsize="medium")
