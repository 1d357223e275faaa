"""Meshes whose edges each have a colour of their own."""

from typing import Any

import numpy as np
from matplotlib.collections import PolyCollection
from matplotlib.colors import to_rgba_array

from nntoolbox.engine.task import Floats

# The corners that each edge joins. As in MATLAB, an edge has the colour of its first.
_STARTS, _ENDS = [0, 1, 3, 0], [1, 2, 2, 3]


class Mesh(PolyCollection):
    """Facets, each followed by its four edges, so that nearer facets hide both.

    Matplotlib gives a polygon's outline one colour, and would sort separate edges by their own
    depth, behind the facets that they border.
    """

    def __init__(self, facets: Floats, faces: Any, corners: Floats, width: float, alpha: float):
        super().__init__([], linewidths=width)
        self._facets = facets
        self._fills, self._inks = np.zeros((2, len(facets), 5, 4))
        if not isinstance(faces, str):
            self._fills[:, 0] = to_rgba_array(faces, alpha)
        self._inks[:, 1:] = to_rgba_array(np.concatenate(corners[:, _STARTS])).reshape(-1, 4, 4)
        self._arrange(facets[..., :2], np.arange(len(facets)))

    def _arrange(self, outlines: Floats, order: Any) -> None:
        shapes = [range(4), *([a, b, b, a] for a, b in zip(_STARTS, _ENDS, strict=True))]
        self.set_verts(outlines[order][:, np.array(shapes)].reshape(-1, 4, 2))
        self.set_facecolor(self._fills[order].reshape(-1, 4))
        self.set_edgecolor(self._inks[order].reshape(-1, 4))

    def do_3d_projection(self) -> float:
        """Called by three-dimensional axes before they draw. Gives the nearest depth."""
        axes: Any = self.axes
        seen = np.insert(self._facets, 3, 1, axis=-1) @ axes.M.T
        seen = seen[..., :3] / seen[..., 3:]
        self._arrange(seen[..., :2], np.argsort(-seen[..., 2].mean(axis=1)))
        return float(seen[..., 2].min())
