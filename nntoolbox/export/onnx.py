"""A network as an ONNX model."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import DTypeLike

from nntoolbox import __version__
from nntoolbox.engine.functions import transfers
from nntoolbox.export import plan as stages
from nntoolbox.export.plan import Layer, Plan, Stage, plan_for
from nntoolbox.files.atomic import write_atomically

if TYPE_CHECKING:
    from onnx import ModelProto

# Old enough for the runtimes that people have, whichever version of onnx writes the file.
_OPSET, _IR_VERSION = 17, 8


def to_onnx(
    net: Any, path: str | os.PathLike[str] | None = None, dtype: DTypeLike = "float64"
) -> ModelProto:
    """Convert a network to ONNX, with its scaling.

    The model takes ``input`` and gives ``output``, both with **samples in rows**.

    Parameters
    ----------
    net : Network
    path : str or path, optional
        Where to save the model.
    dtype : {"float64", "float32"}
        Double precision agrees with `sim`. Some devices run only single precision.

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
    plan = plan_for(net, "to_onnx")
    if np.dtype(dtype) not in (np.float32, np.float64):
        raise ValueError(f'to_onnx: dtype must be "float64" or "float32", not {dtype!r}.')
    try:
        import onnx
    except ModuleNotFoundError as error:
        raise ModuleNotFoundError(
            "Exporting to ONNX needs the package onnx. Install it with: pip install onnx",
            name="onnx",
        ) from error
    model = _GraphWriter(onnx, np.dtype(dtype)).model(plan)
    if path is not None:
        write_atomically(path, model.SerializeToString())
    return model


class _GraphWriter:
    def __init__(self, onnx: Any, dtype: np.dtype[Any]) -> None:
        self.onnx, self.dtype = onnx, dtype
        self.element = onnx.helper.np_dtype_to_tensor_dtype(dtype)
        self.nodes: list[Any] = []
        self.constants: list[Any] = []

    def model(self, plan: Plan) -> ModelProto:
        helper, signals = self.onnx.helper, ["input"]
        for _, stage in plan.before:
            signals[0] = self._stage(signals[0], stage)
        for layer in plan.layers:
            signals.append(self._layer(signals, layer))
        for _, stage in plan.after:
            signals[-1] = self._stage(signals[-1], stage)
        self.nodes[-1].output[0] = "output"
        ends = [
            [helper.make_tensor_value_info(name, self.element, ["samples", size])]
            for name, size in (("input", plan.inputs), ("output", plan.outputs))
        ]
        return helper.make_model(
            helper.make_graph(self.nodes, f"network {plan.shape}", *ends, self.constants),
            opset_imports=[helper.make_opsetid("", _OPSET)],
            ir_version=_IR_VERSION,
            producer_name="nntoolbox",
            producer_version=__version__,
        )

    def _add(self, operator: str, *inputs: Any, **attributes: Any) -> str:
        """Add a node, whose inputs are the names of earlier results or else constants."""
        names = [value if isinstance(value, str) else self._constant(value) for value in inputs]
        result = f"{operator.lower()}{len(self.nodes)}"
        self.nodes.append(self.onnx.helper.make_node(operator, names, [result], **attributes))
        return result

    def _constant(self, value: Any) -> str:
        array = np.asarray(value)
        array = array.astype(np.int64 if array.dtype.kind == "i" else self.dtype)
        name = f"constant{len(self.constants)}"
        self.constants.append(self.onnx.numpy_helper.from_array(array, name))
        return name

    def _number(self, truth: str) -> str:
        return self._add("Cast", truth, to=self.element)

    def _stage(self, x: str, stage: Stage) -> str:
        add = self._add
        match stage:
            case stages.Scale(offset, gain, origin):
                return add("Add", add("Mul", add("Sub", x, offset), gain), origin)
            case stages.Unscale(offset, gain, origin):
                return add("Add", add("Div", add("Sub", x, origin), gain), offset)
            case stages.Select(rows):
                return add("Gather", x, rows, axis=1)
            case stages.AppendConstants(values):
                shape = add("Concat", add("Shape", "input", end=1), [len(values)], axis=0)
                return add("Concat", x, add("Expand", values, shape), axis=1)
            case stages.MarkUnknowns(fill):
                known = add("Equal", x, x)
                return add("Concat", add("Where", known, x, fill), self._number(known), axis=1)
            case stages.RestoreUnknowns(flags, least):
                return add("Where", add("Less", add("Gather", x, flags, axis=1), least), np.nan, x)

    def _layer(self, signals: list[str], layer: Layer) -> str:
        total: Any = layer.bias
        for source, weights in layer.weights.items():
            total = self._add("Add", self._add("MatMul", signals[source], weights.T), total)
        return self._transfer(total, layer)

    def _transfer(self, n: str, layer: Layer) -> str:
        add = self._add
        match layer.transfer:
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
                floor = 0.0 if layer.transfer == transfers.SATURATING else -1.0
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
                low = 0.0 if layer.transfer == transfers.STEP else -1.0
                return add("Where", add("GreaterOrEqual", n, 0.0), 1.0, low)
            case transfers.COMPETITIVE:
                winner = add("Equal", add("ArgMax", n, axis=1), np.arange(len(layer.bias)))
                return self._number(add("And", winner, add("Equal", n, n)))  # NaN never wins
        raise AssertionError(f"The transfer function {layer.transfer} has no ONNX form.")
