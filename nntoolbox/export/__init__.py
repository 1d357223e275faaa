"""Ways to run a network without nntoolbox: a NumPy module, or an ONNX model."""

from nntoolbox.export.onnx import to_onnx
from nntoolbox.export.python import genFunction

__all__ = ["genFunction", "to_onnx"]
