"""A network as an ONNX model."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import DTypeLike

from nntoolbox import __version__
from nntoolbox.engine.functions import transfers, weights
from nntoolbox.export import operations as ops
from nntoolbox.export.plan import INPUTS, OUTPUTS, Plan, plan_for
from nntoolbox.export.scaling import ScalingPair
from nntoolbox.export.writer_support import File, is_single, target_file
from nntoolbox.files.atomic import write_atomically
from nntoolbox.messages import optional_package
from nntoolbox.toolbox.network import Network

if TYPE_CHECKING:
    from onnx import ModelProto

# Old enough for the runtimes that people have, whichever version of onnx writes the file.
_OPSET, _IR_VERSION = 17, 8


def to_onnx(
    net: Network,
    path: File | None = None,
    dtype: DTypeLike = "float64",
    *,
    scaling: ScalingPair = None,
    force: bool = False,
) -> ModelProto:
    """Convert a network to ONNX, with its own processing.

    The model takes ``input`` and gives ``output``, both with **samples in rows**.

    Parameters
    ----------
    net : Network
    path : str or path, optional
        Where to save the model.
    dtype : {"float64", "float32"}
        Double precision agrees with `sim`. Some devices run only single precision.
    scaling, force
        As for `genFunction`.

    Returns
    -------
    onnx.ModelProto

    Examples
    --------
    >>> import onnxruntime
    >>> from nntoolbox import newff, sim
    >>> net = newff([[0, 1], [0, 1]], [3, 1], ["tansig", "purelin"])
    >>> _ = to_onnx(net, "model.onnx")
    >>> samples = np.array([[0.1, 0.2], [0.3, 0.4], [0.5, 0.6]])
    >>> (y,) = onnxruntime.InferenceSession("model.onnx").run(None, {"input": samples})
    >>> np.allclose(y, sim(net, samples.T).T)
    True
    """
    plan = plan_for(net, "to_onnx", scaling)
    real = np.dtype(np.float32 if is_single(dtype, "to_onnx") else np.float64)
    onnx = optional_package("onnx", "Exporting to ONNX")
    model = _GraphWriter(onnx, real).model(plan)
    if path is not None:
        write_atomically(
            target_file(path, Path(path).suffix.lower(), force, "to_onnx"),
            model.SerializeToString(),
        )
    return model


class _GraphWriter:
    def __init__(self, onnx: Any, dtype: np.dtype[Any]) -> None:
        self.onnx, self.dtype = onnx, dtype
        self.element = onnx.helper.np_dtype_to_tensor_dtype(dtype)
        self.nodes: list[Any] = []
        self.constants: list[Any] = []

    def model(self, plan: Plan) -> ModelProto:
        helper, signals = self.onnx.helper, {INPUTS: "input"}
        for step in plan.steps:
            signals[step.name] = self._step(step, signals)
        self.nodes.append(helper.make_node("Identity", [signals[OUTPUTS]], ["output"]))
        ends = [
            [helper.make_tensor_value_info(name, self.element, ["samples", size])]
            for name, size in (("input", plan.sizes[INPUTS]), ("output", plan.sizes[OUTPUTS]))
        ]
        return helper.make_model(
            helper.make_graph(self.nodes, "network", *ends, self.constants),
            opset_imports=[helper.make_opsetid("", _OPSET)],
            ir_version=_IR_VERSION,
            producer_name="nntoolbox",
            producer_version=__version__,
            doc_string=" ".join(plan.description),
        )

    def _add(self, operator: str, *inputs: Any, **attributes: Any) -> str:
        """Add a node, whose inputs are the names of earlier results or else constants."""
        names = [value if isinstance(value, str) else self._constant(value) for value in inputs]
        result = f"{operator.lower()}{len(self.nodes)}"
        self.nodes.append(self.onnx.helper.make_node(operator, names, [result], **attributes))
        return result

    def _constant(self, value: object) -> str:
        array = np.asarray(value)
        array = array.astype(np.int64 if array.dtype.kind == "i" else self.dtype)
        name = f"constant{len(self.constants)}"
        self.constants.append(self.onnx.numpy_helper.from_array(array, name))
        return name

    def _number(self, truth: str) -> str:
        return self._add("Cast", truth, to=self.element)

    def _for_each_sample(self, constant: ops.Constant) -> str:
        samples = self._add("Shape", "input", end=1)
        shape = self._add("Concat", samples, [len(constant.values)], axis=0)
        return self._add("Expand", constant.values, shape)

    def _step(self, step: ops.Step, signals: dict[str, str]) -> str:
        add = self._add
        match step.operation:
            case ops.Scale(x, offset, gain, origin):
                scaled = add("Mul", add("Sub", signals[x], offset.values), gain.values)
                return add("Add", scaled, origin)
            case ops.Unscale(x, offset, gain, origin):
                scaled = add("Div", add("Sub", signals[x], origin), gain.values)
                return add("Add", scaled, offset.values)
            case ops.Select(x, rows):
                return add("Gather", signals[x], rows, axis=1)
            case ops.Stack(parts):
                names = (
                    signals[x] if isinstance(x, str) else self._for_each_sample(x) for x in parts
                )
                return add("Concat", *names, axis=1)
            case ops.MarkUnknowns(x, fill):
                known = add("Equal", signals[x], signals[x])
                filled = add("Where", known, signals[x], fill.values)
                return add("Concat", filled, self._number(known), axis=1)
            case ops.RestoreUnknowns(x, rows):
                flagged = np.isin(np.arange(step.size), rows)
                flags = add("Gather", signals[x], np.arange(step.size) + flagged, axis=1)
                unknown = add("Less", flags, np.where(flagged, 0.5, -np.inf))
                return add("Where", unknown, np.nan, signals[x])
            case ops.Layer(terms, bias, transfer, multiplies):
                total, *others = [self._term(signals[term.source], term) for term in terms] + (
                    [self._for_each_sample(bias)] if bias else []
                )
                for other in others:
                    total = add("Mul" if multiplies else "Add", total, other)
                return self._transfer(total, transfer, step.size)

    def _term(self, p: str, term: ops.Term) -> str:
        add, matrix, function = self._add, term.weights.values, term.function
        if weights.is_normalized(function):
            total = add("ReduceSum", p, [1])
            if function == weights.NORMALIZED_DOT:
                total = add("ReduceSum", add("Abs", p), [1])
                total = add("Where", add("Equal", total, 0.0), 1.0, total)
            p = add("Div", p, total)
        if not weights.is_distance(function):
            return add("MatMul", p, matrix.T)
        gaps = add("Abs", add("Sub", add("Unsqueeze", p, [1]), matrix))
        if function in (weights.MANHATTAN_DISTANCE, weights.BOX_DISTANCE):
            total = add("ReduceSum", gaps, [2], keepdims=0)
            if function == weights.MANHATTAN_DISTANCE:
                return total
            largest = add("ReduceMax", gaps, axes=[2], keepdims=0)
            return add("Where", add("Equal", total, total), largest, total)  # which passes NaN on
        distance = add("Sqrt", add("ReduceSum", add("Mul", gaps, gaps), [2], keepdims=0))
        if function == weights.DISTANCE:
            return distance
        return add("Neg", distance)

    def _transfer(self, n: str, transfer: int, size: int) -> str:
        add = self._add
        match transfer:
            case transfers.LINEAR:
                return n
            case transfers.TANH_SIGMOID:
                return add("Tanh", n)
            case transfers.LOG_SIGMOID:
                return add("Sigmoid", n)
            case transfers.SOFTMAX:
                return add("Softmax", n, axis=1)
            case transfers.PLAIN_SOFTMAX:
                powers = add("Exp", n)
                return add("Div", powers, add("ReduceSum", powers, [1]))
            case transfers.POSITIVE_LINEAR:
                return add("Max", n, 0.0)
            case transfers.SATURATING | transfers.SYMMETRIC_SATURATING:
                floor = 0.0 if transfer == transfers.SATURATING else -1.0
                return add("Min", add("Max", n, floor), 1.0)
            case transfers.RADIAL:
                return add("Exp", add("Neg", add("Mul", n, n)))
            case transfers.NORMALIZED_RADIAL:
                return add("Softmax", add("Neg", add("Mul", n, n)), axis=1)
            case transfers.ELLIOT:
                return add("Div", n, add("Add", 1.0, add("Abs", n)))
            case transfers.SQUARED_ELLIOT:
                return add("Div", add("Mul", n, add("Abs", n)), add("Add", 1.0, add("Mul", n, n)))
            case transfers.TRIANGULAR:
                return add("Max", add("Sub", 1.0, add("Abs", n)), 0.0)
            case transfers.STEP | transfers.SYMMETRIC_STEP:
                low = 0.0 if transfer == transfers.STEP else -1.0
                return add("Where", add("GreaterOrEqual", n, 0.0), 1.0, low)
            case transfers.COMPETITIVE:
                winner = add("Equal", add("ArgMax", n, axis=1), np.arange(size))
                return self._number(add("And", winner, add("Equal", n, n)))  # NaN never wins
        raise AssertionError(f"The transfer function {transfer} has no ONNX form.")
