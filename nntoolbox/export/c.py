"""A network as C99 that allocates nothing and needs only ``math.h``."""

from __future__ import annotations

import math
import re
from collections.abc import Sequence

import numpy as np
from numpy.typing import DTypeLike

from nntoolbox.engine.functions import transfers, weights
from nntoolbox.export import operations as ops
from nntoolbox.export.plan import OUTPUTS, Plan, plan_for
from nntoolbox.export.scaling import ScalingPair
from nntoolbox.export.writer_support import (
    File,
    function_name,
    header,
    in_lines,
    is_single,
    plus,
    target_file,
)
from nntoolbox.files.atomic import write_atomically
from nntoolbox.toolbox.network import Network

# In these formulas, {f} is the suffix that names a function of single precision, as in expf.
# They use comparisons because fmax and fmin would drop NaN.
_TRANSFERS = {
    transfers.LINEAR: "n",
    transfers.TANH_SIGMOID: "tanh{f}(n)",
    transfers.LOG_SIGMOID: "1 / (1 + exp{f}(-n))",
    transfers.POSITIVE_LINEAR: "n < 0 ? 0 : n",
    transfers.SATURATING: "n < 0 ? 0 : n > 1 ? 1 : n",
    transfers.SYMMETRIC_SATURATING: "n < -1 ? -1 : n > 1 ? 1 : n",
    transfers.RADIAL: "exp{f}(-n * n)",
    transfers.TRIANGULAR: "fabs{f}(n) > 1 ? 0 : 1 - fabs{f}(n)",
    transfers.STEP: "n >= 0 ? 1 : 0",
    transfers.SYMMETRIC_STEP: "n >= 0 ? 1 : -1",
    transfers.ELLIOT: "n / (1 + fabs{f}(n))",
    transfers.SQUARED_ELLIOT: "n * fabs{f}(n) / (1 + n * n)",
    # The others need the whole layer, and begin with this.
    transfers.SOFTMAX: "n",
    transfers.PLAIN_SOFTMAX: "n",
    transfers.NORMALIZED_RADIAL: "-n * n",
    transfers.COMPETITIVE: "n",
}
# For each weight function: what one weight w and one input p add to z, and what z then gives.
_WEIGHT_FUNCTIONS = {
    weights.DOT: ("z += w * p;", "z"),
    weights.NORMALIZED_DOT: ("z += w * p; total += fabs{f}(p);", "(total == 0 ? z : z / total)"),
    weights.PLAIN_NORMALIZED_DOT: ("z += w * p; total += p;", "z / total"),
    weights.DISTANCE: ("z += (w - p) * (w - p);", "sqrt{f}(z)"),
    weights.NEGATIVE_DISTANCE: ("z += (w - p) * (w - p);", "-sqrt{f}(z)"),
    weights.MANHATTAN_DISTANCE: ("z += fabs{f}(w - p);", "z"),
    weights.BOX_DISTANCE: ("if (!(fabs{f}(w - p) <= z) && !isnan(z)) z = fabs{f}(w - p);", "z"),
}
_NEED_TOTAL = (weights.NORMALIZED_DOT, weights.PLAIN_NORMALIZED_DOT)
_RESERVED = """auto break case char const continue default do double else enum extern float for goto
    if inline int long register restrict return short signed sizeof static struct switch typedef
    union unsigned void volatile while main abs fmax fmin round rint signbit j0 j1 jn y0 y1 yn"""


def to_c(
    net: Network,
    path: File,
    dtype: DTypeLike = "float64",
    *,
    scaling: ScalingPair = None,
    input_names: Sequence[str] | None = None,
    output_names: Sequence[str] | None = None,
    force: bool = False,
) -> None:
    """Write a network as one C99 function, ``void model(const double x[], double y[])``.

    The function is named after the file. It computes one sample, allocates nothing, and needs only
    ``math.h``, so it suits a microcontroller.

    Parameters
    ----------
    net : Network
    path : str or path
    dtype : {"float64", "float32"}
        ``"float32"`` writes ``float`` in place of ``double``, which keeps about seven digits.
    scaling, input_names, output_names, force
        As for `genFunction`.

    Examples
    --------
    >>> from pathlib import Path
    >>> from nntoolbox import newff
    >>> to_c(newff([[0, 1]], [3, 1]), "model.c")
    >>> "void model(const double x[], double y[])" in Path("model.c").read_text()
    True
    """
    plan = plan_for(net, "to_c", scaling, input_names, output_names)
    target = target_file(path, ".c", force, "to_c")
    name = function_name(target, "C", _is_usable, "to_c")
    write_atomically(target, _Writer(plan, is_single(dtype, "to_c")).source(name))


def _is_usable(name: str) -> bool:
    is_taken = (
        name in _RESERVED.split() or hasattr(math, name.removesuffix("f")) or hasattr(math, name)
    )
    return bool(re.fullmatch("[A-Za-z][A-Za-z0-9_]*", name)) and not is_taken


class _Writer:
    def __init__(self, plan: Plan, single: bool) -> None:
        self.plan, self.sizes, self.single = plan, plan.sizes, single
        self.real = "float" if single else "double"
        self.suffix = "f" if single else ""

    def source(self, name: str) -> str:
        steps, real = self.plan.steps, self.real
        body = [line for step in steps for one in step.constants for line in self._constant(one)]
        body += [f"{real} {step.name}[{step.size}];" for step in steps if step.name != OUTPUTS]
        for step in steps:
            body += ["", f"// {step.note}", *self._statements(step)]
        # A network need not read all that it computes, and strict compilers warn of that.
        read = {OUTPUTS, *(source for step in steps for source in step.sources)}
        body += [f"(void){unread};" for unread in self.sizes if unread not in read]
        code = "\n".join(f"    {line}".rstrip() for line in body)
        comment = "".join(f"// {line}\n" for line in header(self.plan, "{}[{}]", 0))
        signature = f"void {name}(const {real} x[], {real} y[])"
        return f"{comment}\n#include <math.h>\n\n{signature}\n{{\n{code}\n}}\n"

    def _number(self, value: float) -> str:
        with np.errstate(over="ignore"):
            number = np.float32(value) if self.single else np.float64(value)
        if not np.isfinite(number):
            return str(number).replace("nan", "NAN").replace("inf", "INFINITY")
        return str(number) + self.suffix

    def _constant(self, constant: ops.Constant) -> list[str]:
        name, values = constant
        lines = [f"static const {self.real} {name}{''.join(f'[{n}]' for n in values.shape)} = {{"]
        for row in np.atleast_2d(values).tolist():
            text = ",\n         ".join(in_lines(list(map(self._number, row)), ", "))
            lines.append(f"    {{{text}}}," if values.ndim == 2 else f"     {text}")
        return [*lines, "};"]

    def _statements(self, step: ops.Step) -> list[str]:
        y, each = step.name, _loop(step.size)
        match step.operation:
            case ops.Scale(x, offset, gain, origin):
                scaled = f"({x}[i] - {offset.name}[i]) * {gain.name}[i]"
                return [f"{each} {y}[i] = {scaled}{plus(origin, self._number)};"]
            case ops.Unscale(x, offset, gain, origin):
                scaled = f"({x}[i]{plus(-origin, self._number)}) / {gain.name}[i]"
                return [f"{each} {y}[i] = {scaled} + {offset.name}[i];"]
            case ops.Select(x, rows):
                return in_lines([f"{y}[{i}] = {x}[{row}];" for i, row in enumerate(rows)], " ")
            case ops.Stack(parts):
                return self._stacked(y, parts)
            case ops.MarkUnknowns(x, fill):
                size = self.sizes[x]
                return [
                    f"{_loop(size)} {y}[i] = isnan({x}[i]) ? {fill.name}[i] : {x}[i];",
                    f"{_loop(size)} {y}[{size} + i] = !isnan({x}[i]);",
                ]
            case ops.RestoreUnknowns(x, rows):
                half = self._number(0.5)
                tests = [f"if ({x}[{row + 1}] < {half}) {y}[{row}] = NAN;" for row in rows]
                return [f"{each} {y}[i] = {x}[i];", *tests]
            case ops.Layer() as layer:
                return [*self._neurons(step, layer), *self._whole_layer(step, layer.transfer)]

    def _stacked(self, target: str, parts: Sequence[str | ops.Constant]) -> list[str]:
        lines, first = [], 0
        for part in parts:
            if isinstance(part, str):
                source, size = part, self.sizes[part]
            else:
                source, size = part.name, len(part.values)
            place = f"{first} + i" if first else "i"
            lines.append(f"{_loop(size)} {target}[{place}] = {source}[i];")
            first += size
        return lines

    def _neurons(self, step: ops.Step, layer: ops.Layer) -> list[str]:
        if layer.bias:
            start = f"{layer.bias.name}[i]"
        elif layer.multiplies:
            start = "1"
        else:
            start = "0"
        lines = [f"{self.real} n = {start};"]
        for term in layer.terms:
            lines += self._term(term, layer.multiplies)
        output = _TRANSFERS[layer.transfer].format(f=self.suffix)
        return _block(_loop(step.size), [*lines, f"{step.name}[i] = {output};"])

    def _term(self, term: ops.Term, multiplies: bool) -> list[str]:
        each = _loop(self.sizes[term.source], "j")
        w, p = f"{term.weights.name}[i][j]", f"{term.source}[j]"
        if term.function == weights.DOT and not multiplies:
            return [f"{each} n += {w} * {p};"]
        addition, result = (text.format(f=self.suffix) for text in _WEIGHT_FUNCTIONS[term.function])
        sums = "z = 0, total = 0" if term.function in _NEED_TOTAL else "z = 0"
        operator = "*=" if multiplies else "+="
        loop = _block(each, [f"const {self.real} w = {w}, p = {p};", addition])
        return _block("", [f"{self.real} {sums};", *loop, f"n {operator} {result};"])

    def _whole_layer(self, step: ops.Step, transfer: int) -> list[str]:
        if transfer not in transfers.WHOLE_LAYER:
            return []
        a, each = step.name, _loop(step.size)
        lines = ["int best = 0;", f"{each} if ({a}[i] > {a}[best] || isnan({a}[best])) best = i;"]
        if transfer == transfers.COMPETITIVE:
            return _block("", [*lines, f"{each} {a}[i] = i == best && !isnan({a}[i]);"])
        lines.append(f"{self.real} top = {a}[best], total = 0;")
        if transfer == transfers.PLAIN_SOFTMAX:
            lines = [f"{self.real} top = 0, total = 0;"]
        lines += [
            f"{each} total += {a}[i] = exp{self.suffix}({a}[i] - top);",
            f"{each} {a}[i] /= total;",
        ]
        return _block("", lines)


def _loop(count: int, index: str = "i") -> str:
    return f"for (int {index} = 0; {index} < {count}; {index}++)"


def _block(head: str, lines: list[str]) -> list[str]:
    return [f"{head} {{".lstrip(), *(f"    {line}" for line in lines), "}"]
