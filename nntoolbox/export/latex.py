"""A network's equations and the tables of its weights, as a LaTeX document."""

from __future__ import annotations

import string
from collections.abc import Sequence

import numpy as np

from nntoolbox.engine.functions import transfers, weights
from nntoolbox.export import operations as ops
from nntoolbox.export.plan import Plan, plan_for
from nntoolbox.export.scaling import ScalingPair
from nntoolbox.export.writer_support import SIGNATURE, File, one_line, plus, target_file
from nntoolbox.files.atomic import write_atomically
from nntoolbox.toolbox.arguments import as_whole
from nntoolbox.toolbox.network import Network

_SOFTMAX = r"\frac{e^{n_i}}{\sum_k e^{n_k}}"
_TRANSFERS = {
    transfers.LINEAR: "n_i",
    transfers.TANH_SIGMOID: r"\frac{2}{1 + e^{-2 n_i}} - 1",
    transfers.LOG_SIGMOID: r"\frac{1}{1 + e^{-n_i}}",
    transfers.POSITIVE_LINEAR: r"\max(n_i, 0)",
    transfers.SATURATING: r"\min(\max(n_i, 0), 1)",
    transfers.SYMMETRIC_SATURATING: r"\min(\max(n_i, -1), 1)",
    transfers.RADIAL: "e^{-n_i^2}",
    transfers.TRIANGULAR: r"\max(1 - |n_i|, 0)",
    transfers.STEP: r"1 \text{ if } n_i \ge 0, \text{ else } 0",
    transfers.SYMMETRIC_STEP: r"1 \text{ if } n_i \ge 0, \text{ else } {-1}",
    transfers.ELLIOT: r"\frac{n_i}{1 + |n_i|}",
    transfers.SQUARED_ELLIOT: r"\frac{n_i |n_i|}{1 + n_i^2}",
    transfers.SOFTMAX: _SOFTMAX,
    transfers.PLAIN_SOFTMAX: _SOFTMAX,
    transfers.NORMALIZED_RADIAL: r"\frac{e^{-n_i^2}}{\sum_k e^{-n_k^2}}",
    transfers.COMPETITIVE: r"1 \text{ if } n_i \text{ is the first maximum, else } 0",
}
_WEIGHT_FUNCTIONS = {  # W and P stand for one weight and one input
    weights.DOT: r"\sum_j W \, P",
    weights.NORMALIZED_DOT: r"\frac{\sum_j W \, P}{\sum_j |P|}",
    weights.PLAIN_NORMALIZED_DOT: r"\frac{\sum_j W \, P}{\sum_j P}",
    weights.DISTANCE: r"\sqrt{\textstyle\sum_j (W - P)^2}",
    weights.NEGATIVE_DISTANCE: r"-\sqrt{\textstyle\sum_j (W - P)^2}",
    weights.MANHATTAN_DISTANCE: r"\sum_j |W - P|",
    weights.BOX_DISTANCE: r"\max_j |W - P|",
}
_ESCAPES = {character: "\\" + character for character in "#$%&_{}"} | {
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
}
_TABLE_WIDTH = 78  # in characters
_DOCUMENT = r"""% {signature}: a neural network.
% The equations need the package amsmath, and the tables need longtable.
\documentclass{{article}}
\usepackage{{amsmath, longtable}}
\usepackage[margin=2cm]{{geometry}}
\setcounter{{LTchunksize}}{{500}}  % so that one run of LaTeX aligns the columns
\begin{{document}}

\section*{{The network}}
{description}

{names}

\section*{{Equations}}
{equations}

\section*{{Weights}}
{tables}

\end{{document}}
"""


def to_latex(
    net: Network,
    path: File,
    digits: int = 8,
    *,
    scaling: ScalingPair = None,
    input_names: Sequence[str] | None = None,
    output_names: Sequence[str] | None = None,
    force: bool = False,
) -> None:
    """Write a network's equations, scaling included, and tables of all its numbers, in LaTeX.

    The file is a whole document, from which you can copy parts into a paper.

    Parameters
    ----------
    net : Network
    path : str or path
    digits : int
        The significant digits of each number. 17 keeps them exactly.
    scaling, input_names, output_names, force
        As for `genFunction`.

    Examples
    --------
    >>> from pathlib import Path
    >>> from nntoolbox import newff
    >>> to_latex(newff([[0, 1]], [3, 1]), "model.tex", input_names=["water, %"])
    >>> "water, \\\\%" in Path("model.tex").read_text()
    True
    """
    plan = plan_for(net, "to_latex", scaling, input_names, output_names)
    count = as_whole(digits, "to_latex", "digits", 1)
    document = _DOCUMENT.format(
        signature=SIGNATURE,
        description=_text(" ".join(plan.description)),
        names=_names(plan),
        equations="\n".join(_equation(step) for step in plan.steps),
        tables="\n".join(table for step in plan.steps for table in _tables(step, count)),
    )
    write_atomically(target_file(path, ".tex", force, "to_latex"), document)


def _text(text: str) -> str:
    return "".join(_ESCAPES.get(character, character) for character in one_line(text))


def _symbol(name: str, index: str = "i") -> str:
    """The entry of a vector or a matrix, as in a^{(1)}_i for a1."""
    stem, _, rest = name.partition("_")
    letters = stem.rstrip(string.digits)
    number = stem.removeprefix(letters)
    if rest.isalpha():  # x1_gain
        letters, number = rest, f"{letters}{number}"
    elif rest:  # IW1_1
        number = f"{number},{rest}"
    symbol = letters
    if len(letters) > 1:
        symbol = rf"\mathit{{{letters}}}"
    if number:
        symbol += f"^{{({number})}}"
    if index:
        symbol += f"_{{{index}}}"
    return symbol


def _names(plan: Plan) -> str:
    rows = [
        rf"${letter}_{{{number}}}$ & {_text(name)} \\"
        for letter, names in (("x", plan.input_names), ("y", plan.output_names))
        for number, name in enumerate(names, 1)
    ]
    return "\n".join([r"\begin{longtable}{ll}", *rows, r"\end{longtable}"])


def _equation(step: ops.Step) -> str:
    formulas = " \\\\\n".join(_formulas(step))
    title = _text(step.note[0].upper() + step.note[1:])
    if step.size > 1:
        rows = rf", for $i = 1, \dots, {step.size}$"
    else:
        rows = ", with $i = 1$"
    return f"\\noindent {title}{rows}:\n\\begin{{align}}\n{formulas}\n\\end{{align}}"


def _formulas(step: ops.Step) -> list[str]:
    y = _symbol(step.name)
    match step.operation:
        case ops.Scale(x, offset, gain, origin):
            scaled = rf"({_symbol(x)} - {_symbol(offset.name)}) \, {_symbol(gain.name)}"
            return [f"{y} &= {scaled}{plus(origin)}"]
        case ops.Unscale(x, offset, gain, origin):
            scaled = rf"\frac{{{_symbol(x)}{plus(-origin)}}}{{{_symbol(gain.name)}}}"
            return [f"{y} &= {scaled} + {_symbol(offset.name)}"]
        case ops.Select(x):
            return [rf"{y} &= {_symbol(x, 'k')}, \quad k = {_symbol(_row_list(step), 'i')}"]
        case ops.Stack((str() as x,)):
            return [f"{y} &= {_symbol(x)}"]
        case ops.Stack(parts):
            stacked = r" \\ ".join(_symbol(x if isinstance(x, str) else x.name, "") for x in parts)
            return [rf"{_symbol(step.name, '')} &= \begin{{pmatrix}} {stacked} \end{{pmatrix}}"]
        case ops.MarkUnknowns(x, fill):
            size, known = step.size // 2, rf"\text{{ if }} {_symbol(x)} \text{{ is known, else }}"
            return [
                rf"{y} &= {_symbol(x)} {known} {_symbol(fill.name)} \quad (i \le {size})",
                rf"{_symbol(step.name, f'{size} + i')} &= 1 {known} 0",
            ]
        case ops.RestoreUnknowns(x, rows):
            listed, flag = ", ".join(map(str, rows + 1)), _symbol(x, "i + 1")
            test = rf"i \in \{{{listed}\}} \text{{ and }} {flag} < 0.5"
            return [rf"{y} &= \text{{unknown if }} {test}, \text{{ else }} {_symbol(x)}"]
        case ops.Layer(terms, bias, transfer, multiplies):
            factors = [_term(term) for term in terms]
            if bias:
                factors.append(_symbol(bias.name))
            net_input = " + ".join(factors).replace("+ -", "- ")
            if multiplies:
                net_input = r" \cdot ".join(rf"\Bigl({factor}\Bigr)" for factor in factors)
            if transfer == transfers.LINEAR:
                return [f"{y} &= {net_input}"]
            return [f"n_i &= {net_input}", f"{y} &= {_TRANSFERS[transfer]}"]


def _term(term: ops.Term) -> str:
    symbols = {"W": _symbol(term.weights.name, "ij"), "P": _symbol(term.source, "j")}
    return "".join(symbols.get(one, one) for one in _WEIGHT_FUNCTIONS[term.function])


def _row_list(step: ops.Step) -> str:
    return f"{step.name}_row"


def _tables(step: ops.Step, digits: int) -> list[str]:
    """The step's constants side by side, in as many tables as the width of a page needs."""
    constants = step.constants
    if isinstance(step.operation, ops.Select):
        constants = [ops.Constant(_row_list(step), (step.operation.rows + 1).astype(float))]
    columns: list[tuple[str, list[float]]] = []
    for name, values in constants:
        if values.ndim == 1:
            columns.append((_symbol(name), values.tolist()))
        else:
            columns += [
                (_symbol(name, f"i,{j}"), one) for j, one in enumerate(values.T.tolist(), 1)
            ]
    tables, width = [], max(_TABLE_WIDTH // (digits + 5), 1)
    for first in range(0, len(columns), width):
        titles, numbers = zip(*columns[first : first + width], strict=True)
        rows = [
            " & ".join([str(i), *(_number(number, digits) for number in row)]) + r" \\"
            for i, row in enumerate(zip(*numbers, strict=True), 1)
        ]
        head = " & ".join(f"${title}$" for title in ("i", *titles))
        start = rf"\begin{{longtable}}{{r|{'r' * len(titles)}}}"
        tables.append("\n".join([start, rf"{head} \\ \hline", *rows, r"\end{longtable}"]))
    return tables


def _number(value: float, digits: int) -> str:
    if np.isnan(value):
        return "unknown"
    if np.isinf(value):
        return r"$-\infty$" if value < 0 else r"$\infty$"
    mantissa, _, exponent = f"{value:.{digits}g}".partition("e")
    if exponent:
        return rf"${mantissa} \cdot 10^{{{int(exponent)}}}$"
    return f"${mantissa}$"
