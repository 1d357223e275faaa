"""The network object, with MATLAB's properties."""

from nntoolbox.toolbox.network.face import Network

__all__ = ["Network"]
