"""The network object, with MATLAB's properties.

network.py            the class `Network`
properties.py         properties in any letter case
property_families.py  builders for ``net.IW``, ``net.trainFcn`` and their like
connections.py        ``net.layerConnect`` and its like
weight_cells.py       the cells ``net.IW``, ``net.LW`` and ``net.b``
part_cells.py         the cells ``net.layers``, ``net.biases`` and their like
*_part.py             the entries of those cells, which build on part_base.py
write_through.py      structures and cells whose edits reach the network
configuration.py      `configure`
initialisation.py     `init` and `revert`
weight_vector.py      `getwb` and `setwb`
display.py            what ``print(net)`` shows
saving.py             a network as the structure that files hold
restoration.py        the way back, with saved_parts.py
fields.py             a name that old pickles need
"""

from nntoolbox.toolbox.network.network import Network, network_fields, network_from_fields

__all__ = ["Network", "network_fields", "network_from_fields"]
