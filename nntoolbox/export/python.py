"""A network as a Python module that needs only NumPy."""

import keyword
import os
import re
import unicodedata
from pathlib import Path
from typing import Any

import numpy as np

from nntoolbox.engine.functions import transfers
from nntoolbox.export import plan as stages
from nntoolbox.export.plan import Plan, Stage, plan_for
from nntoolbox.files.atomic import write_atomically
from nntoolbox.messages import notice

SIGNATURE = '"""Exported by nntoolbox'

# For each transfer function, its name and its formula in n.
_TAKEN = ("np", "numpy", "len", "float", "int", "ValueError")
_NUMBERS_PER_LINE = 4

_MODULE = '''{signature}: a {shape} network, scaling included."""

import numpy as np


def {name}(p):
    """The outputs ({outputs} x Q) for the inputs p ({inputs} x Q). Samples are columns."""
    x = np.asarray(p, dtype=float)
    if x.ndim < 2:
        x = x.reshape(-1, 1) if x.size == {inputs} else x.reshape(1, -1)
    if x.ndim != 2 or len(x) != {inputs}:
        raise ValueError(f"p needs {rows}, with samples in columns, but its shape is {{x.shape}}.")
    with np.errstate(all="ignore"):
{statements}
    return y


{functions}def _matrix(rows, columns, text, dtype=float):
    return np.array(text.split(), dtype=dtype).reshape(rows, columns)


{constants}
'''


def genFunction(
    net: Any, path: str | os.PathLike[str] = "neural_function", *options: Any, force: bool = False
) -> None:
    """Write a network as a Python module that needs only NumPy.

    The module defines one function, named after the file, which does what ``sim(net, p)`` does.

    Parameters
    ----------
    net : Network
    path : str or path
        The file. ``.py`` is added if it is missing, and takes the place of ``.m``.
    *options
        MATLAB's ``"MatrixOnly"`` and ``"ShowLinks"``, each with a value, which change nothing.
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
    plan = plan_for(net, "genFunction")
    if str(path).lower() in ("matrixonly", "showlinks") and len(options) % 2:
        path, options = "neural_function", (path, *options)
    for option in options[::2]:
        if str(option).lower() not in ("matrixonly", "showlinks") or len(options) % 2:
            raise ValueError(
                f"genFunction: the options are 'MatrixOnly' and 'ShowLinks', each with a value, "
                f"not {option!r}."
            )
    target = _module_path(Path(path))
    if target.is_file() and not (force or is_an_export(target)):
        raise FileExistsError(
            f"genFunction: {target} exists and is not an earlier export, so it is left as it is. "
            "Choose another name, or move that file away."
        )
    write_atomically(target, _ModuleWriter().source(plan, target.stem))
    if Path(path).suffix == ".m":
        notice(f"genFunction writes Python, so the file is {target}.")


def is_an_export(path: Path) -> bool:
    """Whether `genFunction` wrote this file, or it is empty."""
    with path.open("rb") as file:
        return file.read(len(SIGNATURE)) in (SIGNATURE.encode(), b"")


def _module_path(path: Path) -> Path:
    name = path.stem if path.suffix.lower() in (".py", ".m") else path.name
    spelled_alike = unicodedata.normalize("NFKC", name) == name  # as Python reads a name
    usable = name.isidentifier() and spelled_alike and not keyword.iskeyword(name)
    if not usable or name in _TAKEN or name.startswith("_"):
        mended = re.sub(r"\W+", "_", name, flags=re.ASCII).strip("_")
        if mended == name or not mended.isidentifier():
            mended = f"net_{mended}".rstrip("_")
        raise ValueError(
            f"genFunction: the function takes the name of its file, and {name!r} cannot be its "
            f"name in Python. Use, for example, '{mended}.py'."
        )
    return path.with_name(name + ".py")


class _ModuleWriter:
    def __init__(self) -> None:
        self.constants: list[str] = []

    def source(self, plan: Plan, name: str) -> str:
        statements = [self._stage("x", f"IN{i}", *step) for i, step in enumerate(plan.before, 1)]
        for number, layer in enumerate(plan.layers, 1):
            terms = [self._constant(f"B{number}", layer.bias)]
            for source, weights in layer.weights.items():
                matrix = f"LW{number}_{source}" if source else f"IW{number}_1"
                terms.append(
                    f"{self._constant(matrix, weights)} @ {f'a{source}' if source else 'x'}"
                )
            result = "y" if number == len(plan.layers) else f"a{number}"
            function = transfers.FORMULAS[layer.transfer][0]
            statements.append(f"{result} = _{function}({' + '.join(terms)})")
        statements += [self._stage("y", f"OUT{i}", *step) for i, step in enumerate(plan.after, 1)]
        used = {transfers.FORMULAS[layer.transfer] for layer in plan.layers}
        return _MODULE.format(
            signature=SIGNATURE,
            shape=plan.shape,
            name=name,
            inputs=plan.inputs,
            outputs=plan.outputs,
            rows="1 row" if plan.inputs == 1 else f"{plan.inputs} rows",
            statements="\n".join(8 * " " + statement for statement in statements),
            functions="".join(f"def _{f}(n):\n    return {body}\n\n\n" for f, body in sorted(used)),
            constants="\n".join(self.constants),
        )

    def _stage(self, v: str, prefix: str, function: str, stage: Stage) -> str:
        """The statement that passes the variable `v` through a stage."""
        a, *more = (
            self._constant(f"{prefix}_{field.upper()}", value)
            for field, value in stage._asdict().items()
        )
        match stage:
            case stages.Scale():
                formula = f"({v} - {a}) * {more[0]} + {more[1]}"
            case stages.Unscale():
                formula = f"({v} - {more[1]}) / {more[0]} + {a}"
            case stages.Select():
                formula = f"{v}[{a}]"
            case stages.AppendConstants():
                formula = f"np.vstack([{v}, {a}.repeat({v}.shape[1], axis=1)])"
            case stages.MarkUnknowns():
                formula = f"np.vstack([np.where(np.isnan({v}), {a}, {v}), ~np.isnan({v})])"
            case stages.RestoreUnknowns():
                formula = f"np.where({v}[{a}] < {more[0]}, np.nan, {v})"
        return f"{v} = {formula}  # {function}"

    def _constant(self, name: str, value: Any) -> str:
        """Define a constant, exactly. As text, a million weights still load in a moment."""
        name = "_" + name
        if isinstance(value, float):
            self.constants.append(f"{name} = {value!r}")
            return name
        matrix = value if value.ndim == 2 else value[:, None]
        lines = [
            "    " + " ".join(map(repr, row[start : start + _NUMBERS_PER_LINE])) + "\n"
            for row in np.atleast_2d(value).tolist()
            for start in range(0, len(row), _NUMBERS_PER_LINE)
        ]
        ending = ", int).ravel()" if value.dtype.kind == "i" else ")"
        rows, columns = matrix.shape
        self.constants.append(
            f'{name} = _matrix({rows}, {columns}, """\n{"".join(lines)}"""{ending}'
        )
        return name
