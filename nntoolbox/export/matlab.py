"""A network as a MATLAB function that needs no toolbox."""

from __future__ import annotations

import re
from collections.abc import Sequence

import numpy as np

from nntoolbox.engine.functions import transfers, weights
from nntoolbox.export import operations as ops
from nntoolbox.export.plan import Plan, plan_for
from nntoolbox.export.scaling import ScalingPair
from nntoolbox.export.writer_support import File, function_name, header, in_lines, plus, target_file
from nntoolbox.files.atomic import write_atomically
from nntoolbox.toolbox.network import Network

# MATLAB 7.0 does not broadcast, so this code calls repmat. It avoids max(n, 0), which drops NaN.
_NORMALIZED = (
    "a = exp({0} - repmat({1}, size(n, 1), 1));\na = a ./ repmat(sum(a, 1), size(a, 1), 1);"
)
_TRANSFERS = {
    transfers.LINEAR: "a = n;",
    transfers.TANH_SIGMOID: "a = 2 ./ (1 + exp(-2 * n)) - 1;",
    transfers.LOG_SIGMOID: "a = 1 ./ (1 + exp(-n));",
    transfers.POSITIVE_LINEAR: "a = n;\na(n < 0) = 0;",
    transfers.SATURATING: "a = n;\na(n < 0) = 0;\na(n > 1) = 1;",
    transfers.SYMMETRIC_SATURATING: "a = n;\na(n < -1) = -1;\na(n > 1) = 1;",
    transfers.RADIAL: "a = exp(-n .* n);",
    transfers.TRIANGULAR: "a = 1 - abs(n);\na(a < 0) = 0;",
    transfers.STEP: "a = double(n >= 0);",
    transfers.SYMMETRIC_STEP: "a = 2 * (n >= 0) - 1;",
    transfers.ELLIOT: "a = n ./ (1 + abs(n));",
    transfers.SQUARED_ELLIOT: "a = n .* abs(n) ./ (1 + n .* n);",
    transfers.SOFTMAX: _NORMALIZED.format("n", "max(n, [], 1)"),
    transfers.PLAIN_SOFTMAX: "a = exp(n) ./ repmat(sum(exp(n), 1), size(n, 1), 1);",
    transfers.NORMALIZED_RADIAL: _NORMALIZED.format("-n .* n", "max(-n .* n, [], 1)"),
    transfers.COMPETITIVE: "top = n == repmat(max(n, [], 1), size(n, 1), 1);\n"
    "a = double(top & cumsum(top, 1) == 1);",
}
_BY_NEURON = (
    "z = zeros(size(w, 1), size(p, 2));\nfor i = 1:size(w, 1)\n"
    "    gap = abs(p - repmat(w(i, :)', 1, size(p, 2)));\n    z(i, :) = {};\nend"
)
_SHARES = "total(total == 0) = 1;\nz = w * (p ./ repmat(total, size(p, 1), 1));"
_WEIGHT_FUNCTIONS = {
    weights.NORMALIZED_DOT: ("normprod", f"total = sum(abs(p), 1);\n{_SHARES}"),
    weights.PLAIN_NORMALIZED_DOT: ("normprod", "z = w * (p ./ repmat(sum(p, 1), size(p, 1), 1));"),
    weights.DISTANCE: ("dist", _BY_NEURON.format("sqrt(sum(gap .* gap, 1))")),
    weights.NEGATIVE_DISTANCE: ("negdist", _BY_NEURON.format("-sqrt(sum(gap .* gap, 1))")),
    weights.MANHATTAN_DISTANCE: ("mandist", _BY_NEURON.format("sum(gap, 1)")),
    weights.BOX_DISTANCE: ("boxdist", _BY_NEURON.format("max(gap, [], 1) + 0 * sum(gap, 1)")),
}
_FUNCTION = """function y = {name}(x, varargin)
{header}% Call it as y = {name}(x), with a sample in each column of x.

if iscell(x)
    y = cell(1, size(x, 2));
    for step = 1:size(x, 2)
        y{{step}} = {name}(vertcat(x{{:, step}}));
    end
    return
end
if size(x, 1) ~= {inputs}
    error('x needs {inputs} rows, a sample a column, but it has %d.', size(x, 1));
end
x = double(x);
each = ones(1, size(x, 2));  % a column times this has a copy for each sample

{constants}

{statements}
end
"""
# The keywords, and the names that the code above uses.
_TAKEN = """break case catch classdef continue else elseif end for function global if otherwise
    parfor persistent return spmd switch try while abs cell cumsum double each error exp iscell
    isnan max ones repmat reshape size sqrt step sum varargin vertcat x y zeros Inf NaN"""


def to_matlab(
    net: Network,
    path: File,
    *,
    scaling: ScalingPair = None,
    input_names: Sequence[str] | None = None,
    output_names: Sequence[str] | None = None,
    force: bool = False,
) -> None:
    """Write a network as a ``.m`` function for MATLAB or Octave, which needs no toolbox.

    The function is named after the file, and ``y = model(x)`` does what ``sim(net, x)`` does.

    Parameters
    ----------
    net : Network
    path : str or path
    scaling, input_names, output_names, force
        As for `genFunction`.

    Examples
    --------
    >>> from pathlib import Path
    >>> from nntoolbox import newff
    >>> to_matlab(newff([[0, 1]], [3, 1]), "model.m")
    >>> Path("model.m").read_text().splitlines()[0]
    'function y = model(x, varargin)'
    """
    plan = plan_for(net, "to_matlab", scaling, input_names, output_names)
    target = target_file(path, ".m", force, "to_matlab")

    def is_usable(name: str) -> bool:
        own = [*plan.sizes, *(one.name for step in plan.steps for one in step.constants)]
        is_free = name not in (*_TAKEN.split(), *own) and not name.startswith("apply_")
        return is_free and bool(re.fullmatch("[A-Za-z][A-Za-z0-9_]{0,62}", name))

    write_atomically(target, _source(plan, function_name(target, "MATLAB", is_usable, "to_matlab")))


def _source(plan: Plan, name: str) -> str:
    main = _FUNCTION.format(
        name=name,
        header="".join(f"% {line}\n" for line in header(plan, "{}({}, :)", 1)),
        inputs=len(plan.input_names),
        constants="\n".join(_constant(one) for step in plan.steps for one in step.constants),
        statements="\n".join(f"% {step.note}\n{_statement(step)}" for step in plan.steps),
    )
    used = {
        (f"a = apply_{transfers.FORMULAS[layer.transfer][0]}(n)", _TRANSFERS[layer.transfer])
        for layer in plan.layer_operations
    }
    for function in plan.other_weight_functions:
        own_name, body = _WEIGHT_FUNCTIONS[function]
        used.add((f"z = apply_{own_name}(w, p)", body))
    return main + "".join(f"\nfunction {head}\n{body}\nend\n" for head, body in sorted(used))


def _constant(constant: ops.Constant) -> str:
    name, values = constant
    rows = [
        " ...\n      ".join(in_lines([repr(number) for number in row], " "))
        for row in np.atleast_2d(values).tolist()
    ]
    text = "\n    ".join(rows).replace("nan", "NaN").replace("inf", "Inf")
    if values.ndim == 1:  # written as a row, and transposed
        return f"{name} = [\n    {text}]';"
    return f"{name} = [\n    {text}];"


def _statement(step: ops.Step) -> str:
    y = step.name
    match step.operation:
        case ops.Scale(x, offset, gain, origin):
            return f"{y} = ({x} - {offset.name} * each) .* ({gain.name} * each){plus(origin)};"
        case ops.Unscale(x, offset, gain, origin):
            return f"{y} = ({x}{plus(-origin)}) ./ ({gain.name} * each) + {offset.name} * each;"
        case ops.Select(x, rows):
            return f"{y} = {x}({(rows + 1).tolist()}, :);"
        case ops.Stack(parts):
            rows_of = (part if isinstance(part, str) else f"{part.name} * each" for part in parts)
            return f"{y} = vertcat({', '.join(rows_of)});"
        case ops.MarkUnknowns(x, fill):
            filled = f"{y} = {fill.name} * each;\n{y}(~isnan({x})) = {x}(~isnan({x}));"
            return f"{filled}\n{y} = [{y}; double(~isnan({x}))];"
        case ops.RestoreUnknowns(x, rows):
            unknown = (f"{y}({row + 1}, {x}({row + 2}, :) < 0.5) = NaN;" for row in rows)
            return "\n".join([f"{y} = {x};", *unknown])
        case ops.Layer(terms, bias, transfer, multiplies):
            factors = [_term(term) for term in terms]
            if bias:
                factors.append(f"{bias.name} * each")
            net_input = " + ".join(factors)
            if multiplies:
                net_input = " .* ".join(f"({factor})" for factor in factors)
            return f"{y} = apply_{transfers.FORMULAS[transfer][0]}({net_input});"


def _term(term: ops.Term) -> str:
    if term.function == weights.DOT:
        return f"{term.weights.name} * {term.source}"
    return f"apply_{_WEIGHT_FUNCTIONS[term.function][0]}({term.weights.name}, {term.source})"
