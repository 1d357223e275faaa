"""A network as a Python module that needs only NumPy."""

from __future__ import annotations

import keyword
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from nntoolbox.engine.functions import transfers, weights
from nntoolbox.export import operations as ops
from nntoolbox.export.plan import Plan, plan_for
from nntoolbox.export.scaling import ScalingPair
from nntoolbox.export.writer_support import File, function_name, header, in_lines, plus, target_file
from nntoolbox.files.atomic import write_atomically
from nntoolbox.messages import notice
from nntoolbox.toolbox.arguments.name_value import full_name, given_options
from nntoolbox.toolbox.network import Network

_TAKEN = ("np", "numpy", "len", "float", "int", "range", "abs", "ValueError")
_OPTIONS = ("MatrixOnly", "ShowLinks")
_GAPS = "np.array([{} for row in w[:, :, None]])"
# The name of each weight function but the dot product, and its formula in w and p.
_WEIGHT_FUNCTIONS = {
    weights.NORMALIZED_DOT: ("normprod", "w @ (p / np.where((s := abs(p).sum(0)) == 0, 1, s))"),
    weights.PLAIN_NORMALIZED_DOT: ("normprod", "w @ (p / p.sum(0))"),
    weights.DISTANCE: ("dist", _GAPS.format("np.sqrt(((row - p) ** 2).sum(0))")),
    weights.NEGATIVE_DISTANCE: ("negdist", _GAPS.format("-np.sqrt(((row - p) ** 2).sum(0))")),
    weights.MANHATTAN_DISTANCE: ("mandist", _GAPS.format("abs(row - p).sum(0)")),
    weights.BOX_DISTANCE: ("boxdist", _GAPS.format("abs(row - p).max(0)")),
}

_STATIC = '''def {name}(p):
    """The outputs ({outputs} x Q) for the inputs p ({inputs} x Q). Samples are columns."""
    x = _columns(p, "p", {inputs})
    with np.errstate(all="ignore"):
{before}{layers}{after}    return y
'''
_DYNAMIC = '''def {name}(p, xi=None, ai=None):
    """Run one series: y, xf, af = {name}(p, xi, ai). Time steps are columns, oldest first.

    p has the inputs ({inputs} x steps); for a network without inputs, it is the number of steps.
    xi has the inputs of the steps before ({inputs} x {input_delay}), and ai the earlier outputs
    of all layers, one above the other ({neurons} x {layer_delay}). Both are zeros by default.
    Pass xf and af to the next call, and it goes on where this one ended.
    """
    p = {read}
    steps = p.shape[1]
    x = np.hstack([_states(xi, "xi", {inputs}, {input_delay}), p])
    a = np.hstack([_states(ai, "ai", {neurons}, {layer_delay}), np.zeros(({neurons}, steps))])
    {names}, = np.split(a, {ends})
    with np.errstate(all="ignore"):
{before}        for t in range(-steps, 0):
{layers}        {names}, = np.split(a[:, {layer_delay}:], {ends})
{after}    return y, x[:, steps:], a[:, steps:].copy()


def _taps(signal, t, delays):
    return np.vstack([signal[:, [t - delay]] for delay in delays])


def _states(value, name, rows, steps):
    states = np.zeros((rows, steps)) if value is None else _columns(value, name, rows)
    if states.shape[1] != steps:
        raise ValueError(f"{{name}} needs {{steps}} columns, but its shape is {{states.shape}}.")
    return states
'''
_HELPERS = """def _columns(value, name, rows):
    x = np.asarray(value, dtype=float)
    if x.ndim < 2:
        x = x.reshape(-1, 1) if x.size == rows else x.reshape(1, -1)
    if x.ndim != 2 or len(x) != rows:
        raise ValueError(f"{name} needs {rows} rows, but it is {x.shape}. Samples are columns.")
    return x


def _matrix(rows, columns, text):
    return np.array(text.split(), dtype=float).reshape(rows, columns)
"""


def genFunction(
    net: Network,
    path: File = "neural_function",
    *options: Any,
    scaling: ScalingPair = None,
    input_names: Sequence[str] | None = None,
    output_names: Sequence[str] | None = None,
    force: bool = False,
) -> None:
    """Write a network as a Python module that needs only NumPy.

    The module defines one function, named after the file, which does what ``sim(net, p)`` does.
    For a network with delays it runs one series, as ``y, xf, af = model(p, xi, ai)``.

    Parameters
    ----------
    net : Network
    path : str or path
        The file. ``.py`` is added if it is missing, and takes the place of ``.m``.
    *options
        MATLAB's ``"MatrixOnly"`` and ``"ShowLinks"``, each with a value, which change nothing.
    scaling : pair, optional
        What your own code did to the inputs and to the targets before training. Each is the
        settings of `mapminmax` or `mapstd`, ``("premnmx", minp, maxp)``,
        ``("prestd", meanp, stdp)``, or None. The export then works in the original units.
    input_names, output_names : list of str, optional
        Labels for the variables.
    force : bool
        Replace the file even if it is not an earlier export.

    Examples
    --------
    >>> import runpy
    >>> from nntoolbox import newff, sim
    >>> net = newff([[0, 1]], [3, 1], ["tansig", "purelin"])
    >>> genFunction(net, "model.py")
    >>> model = runpy.run_path("model.py")["model"]
    >>> np.allclose(model([0.2, 0.7]), sim(net, [0.2, 0.7]))
    True
    """
    plan = plan_for(net, "genFunction", scaling, input_names, output_names, allows_delays=True)
    given = Path(file_among_options(path, options))
    stem = given.with_suffix("") if given.suffix.lower() == ".m" else given
    target = target_file(stem, ".py", force, "genFunction")
    name = function_name(target, "Python", _is_usable, "genFunction")
    write_atomically(target, _source(plan, name))
    if stem is not given:
        notice(f"genFunction writes Python, so the file is {target}. to_matlab writes a .m file.")


def file_among_options(path: File, options: tuple[Any, ...]) -> File:
    """The file that a call of genFunction names. MATLAB's options may come in its place."""
    if full_name(str(path), _OPTIONS) and len(options) % 2:
        path, options = "neural_function", (path, *options)
    given_options("genFunction", options, _OPTIONS)  # checked only: they change nothing here
    return path


def _is_usable(name: str) -> bool:
    is_free = not (keyword.iskeyword(name) or name in _TAKEN or name.startswith("_"))
    return name.isidentifier() and is_free


def _source(plan: Plan, name: str) -> str:
    graph, sizes = plan.graph, plan.sizes
    has_memory = bool(graph.input_delay or graph.layer_delay)

    def lines(steps: list[ops.Step], in_loop: bool = False) -> str:
        if in_loop:
            indent, place, samples = " " * 12, "[:, [t]]", "1"
        elif has_memory:
            indent, place, samples = " " * 8, "", "steps"
        else:
            indent, place, samples = " " * 8, "", "x.shape[1]"
        return "".join(
            f"{indent}{step.name}{place} = {_formula(step, samples, in_loop)}  # {step.note}\n"
            for step in steps
        )

    ends = np.cumsum([layer.size for layer in graph.layers]).tolist()
    template = _DYNAMIC if has_memory else _STATIC
    if graph.inputs:
        read_inputs = f'_columns(p, "p", {sizes["x"]})'
    else:
        read_inputs = "np.zeros((0, int(p)))"  # p is then the number of steps
    function = template.format(
        name=name,
        inputs=sizes["x"],
        outputs=sizes["y"],
        before=lines(plan.before),
        layers=lines(plan.layers, has_memory),
        after=lines(plan.after),
        read=read_inputs,
        input_delay=graph.input_delay,
        layer_delay=graph.layer_delay,
        neurons=ends[-1],
        names=", ".join(f"a{number}" for number in range(1, len(ends) + 1)),
        ends=ends[:-1],
    )
    title, *rest = header(plan, "{}[{}]", 0)
    described = len(plan.description)
    top = "\n".join(
        [f'"""{title}', "", *rest[:described], '"""', *(f"# {one}" for one in rest[described:])]
    )
    constants = "\n".join(_constant(one) for step in plan.steps for one in step.constants)
    parts = [f"{top}\n\nimport numpy as np\n", function, *_functions(plan), _HELPERS, constants]
    return "\n\n".join(parts) + "\n"


def _functions(plan: Plan) -> list[str]:
    used = {("n", *transfers.FORMULAS[layer.transfer]) for layer in plan.layer_operations}
    used |= {("w, p", *_WEIGHT_FUNCTIONS[function]) for function in plan.other_weight_functions}
    return [f"def _{name}({of}):\n    return {body}\n" for of, name, body in sorted(used)]


def python_formula(step: ops.Step) -> str:
    """A step for people to read: as the module has it, but without its private names."""
    if isinstance(step.operation, ops.Layer):
        terms = step.operation.terms
    else:
        terms = ()
    has_delays = any(term.delays != (0,) for term in terms)
    return _formula(step, "samples", has_delays, prefix="")


def _formula(step: ops.Step, samples: str, in_loop: bool, prefix: str = "_") -> str:
    """The step as an expression. The names of constants and helpers begin with `prefix`."""

    def named(constant: ops.Constant) -> str:
        return prefix + constant.name

    def for_each_sample(part: str | ops.Constant) -> str:
        if isinstance(part, str):
            return part
        return f"{named(part)}.repeat({samples}, axis=1)"

    match step.operation:
        case ops.Scale(x, offset, gain, origin):
            return f"({x} - {named(offset)}) * {named(gain)}{plus(origin)}"
        case ops.Unscale(x, offset, gain, origin):
            return f"({x}{plus(-origin)}) / {named(gain)} + {named(offset)}"
        case ops.Select(x, rows):
            return f"{x}[{rows.tolist()}]"
        case ops.Stack((str() as x,)):
            return f"{x}.copy()"
        case ops.Stack(parts):
            return f"np.vstack([{', '.join(map(for_each_sample, parts))}])"
        case ops.MarkUnknowns(x, fill):
            return f"np.vstack([np.where(np.isnan({x}), {named(fill)}, {x}), ~np.isnan({x})])"
        case ops.RestoreUnknowns(x, rows):
            flagged = f"np.isin(np.arange({step.size}), {rows.tolist()})[:, None]"
            return f"np.where({flagged} & (np.roll({x}, -1, axis=0) < 0.5), np.nan, {x})"
        case ops.Layer(terms, bias, transfer, multiplies):
            operands = [_term(term, in_loop, prefix) for term in terms]
            operator = " + "
            if multiplies:
                operands, operator = [f"({operand})" for operand in operands], " * "
            if bias and terms:
                operands.append(named(bias))
            elif bias:
                operands.append(for_each_sample(bias))
            return f"{prefix}{transfers.FORMULAS[transfer][0]}({operator.join(operands)})"


def _term(term: ops.Term, in_loop: bool, prefix: str) -> str:
    matrix, source = prefix + term.weights.name, term.source
    if in_loop:
        source = f"{prefix}taps({source}, t, {list(term.delays)})"
    if term.function == weights.DOT:
        return f"{matrix} @ {source}"
    return f"{prefix}{_WEIGHT_FUNCTIONS[term.function][0]}({matrix}, {source})"


def _constant(constant: ops.Constant) -> str:
    """Define a constant, exactly. As text, a million weights still load in a moment."""
    name, values = constant
    rows = (list(map(repr, row)) for row in np.atleast_2d(values).tolist())
    text = "".join(f"    {line}\n" for row in rows for line in in_lines(row, " "))
    return f'_{name} = _matrix({len(values)}, {values.size // len(values)}, """\n{text}""")'
