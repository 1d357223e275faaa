"""The network object, with MATLAB's properties."""

from nntoolbox.toolbox.network.network import Network, network_fields, network_from_fields

__all__ = ["Network", "network_fields", "network_from_fields"]
