"""A network as an Excel workbook with live formulas."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from nntoolbox.engine.functions import transfers, weights
from nntoolbox.export import operations as ops
from nntoolbox.export.plan import INPUTS, OUTPUTS, Plan, plan_for
from nntoolbox.export.scaling import ScalingPair
from nntoolbox.export.writer_support import SIGNATURE, File, target_file
from nntoolbox.files.spreadsheets.sheet_xml import MAX_COLUMNS, NOT_AVAILABLE, LiveFormula
from nntoolbox.files.spreadsheets.workbook_editing import write_workbook
from nntoolbox.files.tables.grid import column_letters
from nntoolbox.messages import NotSupportedError
from nntoolbox.toolbox.arguments import as_matrix
from nntoolbox.toolbox.arguments.aliases import DataLike
from nntoolbox.toolbox.model.labels import require_order
from nntoolbox.toolbox.network import Network

ROWS, MOST_FORMULAS = 200, 200_000  # for the rows that wait for samples
_ROW = "@"  # stands for the row's number in a formula

# In Excel, EXP overflows to an error, and -n^2 means (-n)^2.
_TRANSFERS = {
    transfers.LINEAR: "{n}",
    transfers.TANH_SIGMOID: "TANH({n})",
    transfers.LOG_SIGMOID: "1/(1+EXP(MIN(-{n},700)))",
    transfers.POSITIVE_LINEAR: "MAX({n},0)",
    transfers.SATURATING: "MIN(MAX({n},0),1)",
    transfers.SYMMETRIC_SATURATING: "MIN(MAX({n},-1),1)",
    transfers.RADIAL: "EXP(-{n}*{n})",
    transfers.TRIANGULAR: "MAX(1-ABS({n}),0)",
    transfers.STEP: "IF({n}>=0,1,0)",
    transfers.SYMMETRIC_STEP: "IF({n}>=0,1,-1)",
    transfers.ELLIOT: "{n}/(1+ABS({n}))",
    transfers.SQUARED_ELLIOT: "{n}*ABS({n})/(1+{n}*{n})",
}
_WEIGHT_FUNCTIONS = {
    weights.DOT: "SUMPRODUCT({w},{p})",
    weights.NORMALIZED_DOT: "IF(SUMSQ({p})=0,0,SUMPRODUCT({w},{p})/SUMPRODUCT(ABS({p})))",
    weights.PLAIN_NORMALIZED_DOT: "SUMPRODUCT({w},{p})/SUM({p})",
    weights.DISTANCE: "SQRT(SUMPRODUCT(({w}-{p})^2))",
    weights.NEGATIVE_DISTANCE: "(-SQRT(SUMPRODUCT(({w}-{p})^2)))",
    weights.MANHATTAN_DISTANCE: "SUMPRODUCT(ABS({w}-{p}))",
    weights.BOX_DISTANCE: "SUMPRODUCT(MAX(ABS({w}-{p})))",
}
_INSTRUCTIONS = (
    "Type the inputs of a sample in a row of the sheet Predict, and read its outputs beside them.",
    "#N/A means that an input is missing or is no number.",
    "For more rows, copy the last row downwards on both Predict and Steps.",
    "Do not cut, insert or delete rows: each row of Steps computes the same row of Predict.",
    "The sheet Weights has all the numbers of the network.",
)


def to_excel(
    net: Network,
    path: File,
    p: DataLike | None = None,
    *,
    scaling: ScalingPair = None,
    input_names: Sequence[str] | None = None,
    output_names: Sequence[str] | None = None,
    force: bool = False,
) -> None:
    """Write a network as an ``.xlsx`` workbook that predicts, with formulas and no macros.

    Its first sheet has a header, and then a row for each sample: type the inputs, and the outputs
    appear beside them. The other sheets hold the weights and the steps in between. The formulas
    get their results when a spreadsheet program opens the file for editing.

    Parameters
    ----------
    net : Network
    path : str or path
    p : array_like, optional
        Inputs to fill in, one sample a column. By default there is one typical sample.
    scaling, input_names, output_names, force
        As for `genFunction`.

    Examples
    --------
    >>> from nntoolbox import newff
    >>> to_excel(newff([[0, 1]], [3, 1]), "model.xlsx", input_names=["water"])
    """
    plan = plan_for(net, "to_excel", scaling, input_names, output_names)
    target = target_file(path, ".xlsx", force, "to_excel")
    inputs = len(plan.input_names)
    if p is None:
        samples = plan.example[:, None]
    else:
        require_order("to_excel", "input", plan.input_names, p)
        samples = as_matrix(p, "to_excel", "p", inputs)
    sheets = _Sheets(plan)
    if max(len(sheets.formulas), inputs + len(plan.output_names)) > MAX_COLUMNS:
        raise NotSupportedError(
            f"to_excel: a network of this size is not supported. Its steps need "
            f"{len(sheets.formulas):,} columns, and a sheet has {MAX_COLUMNS:,}."
        )
    rows = max(min(ROWS, MOST_FORMULAS // len(sheets.formulas)), samples.shape[1])
    empty_rows = [[""] * inputs] * (rows - samples.shape[1])
    typed = samples.T.tolist() + empty_rows
    given = f"COUNT(A{_ROW}:{column_letters(inputs - 1)}{_ROW})"
    results = [f'IF({given}=0,"",Steps!{cell})' for cell in sheets.cells[OUTPUTS]]
    predict = [[*own, *_in_row(results, number)] for number, own in enumerate(typed, 2)]
    about = [f"{SIGNATURE}: a neural network.", *plan.description, "", *_INSTRUCTIONS]
    content = {
        "Predict": [[*plan.input_names, *plan.output_names], *predict],
        "Weights": sheets.weights,
        "Steps": [sheets.titles, *(_in_row(sheets.formulas, row + 2) for row in range(rows))],
        "About": [[line] for line in about],
    }
    write_workbook(target, content, SIGNATURE)


def _in_row(formulas: Iterable[str], row: int) -> list[Any]:
    return [LiveFormula(formula.replace(_ROW, str(row))) for formula in formulas]


class _Sheets:
    """The rows of the sheet Weights, and the columns of the sheet Steps."""

    def __init__(self, plan: Plan) -> None:
        self.weights: list[list[Any]] = []
        self.titles: list[Any] = []
        self.formulas: list[str] = []
        typed = (f"Predict!{column_letters(i)}{_ROW}" for i in range(len(plan.input_names)))
        known = (f"IF(ISNUMBER({cell}),{cell},NA())" for cell in typed)
        self.cells = {INPUTS: self._columns(INPUTS, known)}
        for step in plan.steps:
            self.cells[step.name] = self._columns(step.name, self._step(step))

    def _columns(self, name: str, formulas: Iterable[str]) -> list[str]:
        """Add a column for each formula, and return their cells."""
        own, first = list(formulas), len(self.formulas)
        self.formulas += own
        self.titles += [f"{name}({i})" for i in range(1, len(own) + 1)]
        return [f"{column_letters(column)}{_ROW}" for column in range(first, len(self.formulas))]

    def _constant(self, constant: ops.Constant, note: str) -> list[str]:
        """Add a labelled table, and return the cell, or the range of cells, of each of its rows."""
        name, values = constant
        matrix = values.reshape(len(values), -1)
        if values.ndim == 2:
            columns = [f"column {j}" for j in range(1, matrix.shape[1] + 1)]
        else:
            columns = []
        self.weights += [[f"{name}: {note}"], ["", *columns]] if columns else [[f"{name}: {note}"]]
        places, last = [], column_letters(matrix.shape[1])
        for i, row in enumerate(matrix.tolist(), 1):
            numbers = [number if np.isfinite(number) else NOT_AVAILABLE for number in row]
            self.weights.append([f"row {i}", *numbers])
            number = len(self.weights)
            places.append(f"Weights!$B${number}" + (f":${last}${number}" if columns else ""))
        self.weights.append([])
        return places

    def _step(self, step: ops.Step) -> list[str]:
        cells = self.cells
        own = {constant.name: self._constant(constant, step.note) for constant in step.constants}
        match step.operation:
            case ops.Scale(x, offset, gain, origin):
                rows = zip(cells[x], own[offset.name], own[gain.name], strict=True)
                return [f"({cell}-{low})*{factor}+({origin!r})" for cell, low, factor in rows]
            case ops.Unscale(x, offset, gain, origin):
                rows = zip(cells[x], own[offset.name], own[gain.name], strict=True)
                return [f"({cell}-({origin!r}))/{factor}+{low}" for cell, low, factor in rows]
            case ops.Select(x, places):
                return [cells[x][place] for place in places]
            case ops.Stack(parts):
                stacked = (cells[x] if isinstance(x, str) else own[x.name] for x in parts)
                return [cell for part in stacked for cell in part]
            case ops.MarkUnknowns(x, fill):
                pairs = zip(cells[x], own[fill.name], strict=True)
                filled = [f"IF(ISNUMBER({cell}),{cell},{mean})" for cell, mean in pairs]
                return filled + [f"IF(ISNUMBER({cell}),1,0)" for cell in cells[x]]
            case ops.RestoreUnknowns(x, places):
                formulas = list(cells[x])
                for place in places:
                    formulas[place] = f"IF({cells[x][place + 1]}<0.5,NA(),{cells[x][place]})"
                return formulas
            case ops.Layer(terms, bias, transfer, multiplies):
                factors = [self._term(term, own[term.weights.name]) for term in terms]
                factors += [own[bias.name]] if bias else []
                net_inputs = [
                    ("*" if multiplies else "+").join(one) for one in zip(*factors, strict=True)
                ]
                if transfer == transfers.LINEAR:
                    return net_inputs
                return self._transfer(
                    step.name, transfer, self._columns(f"{step.name} net", net_inputs)
                )

    def _term(self, term: ops.Term, rows: list[str]) -> list[str]:
        formula = _WEIGHT_FUNCTIONS[term.function]
        return [formula.format(w=row, p=_span(self.cells[term.source])) for row in rows]

    def _transfer(self, name: str, transfer: int, n: list[str]) -> list[str]:
        if transfer not in transfers.WHOLE_LAYER:
            return [_TRANSFERS[transfer].format(n=cell) for cell in n]
        if transfer == transfers.COMPETITIVE:
            (winner,) = self._columns(f"{name} winner", [f"MATCH(MAX({_span(n)}),{_span(n)},0)"])
            return [f"IF({winner}={number},1,0)" for number in range(1, len(n) + 1)]
        if transfer == transfers.NORMALIZED_RADIAL:
            n = self._columns(f"{name} exponent", (f"-{cell}*{cell}" for cell in n))
        (top,) = self._columns(f"{name} largest", [f"MAX({_span(n)})"])
        powers = self._columns(f"{name} power", (f"EXP({cell}-{top})" for cell in n))
        (total,) = self._columns(f"{name} sum", [f"SUM({_span(powers)})"])
        return [f"{cell}/{total}" for cell in powers]


def _span(cells: list[str]) -> str:
    return f"{cells[0]}:{cells[-1]}"
