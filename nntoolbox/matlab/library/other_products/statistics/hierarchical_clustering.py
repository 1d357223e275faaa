"""Hierarchical clustering."""

import numpy as np

from nntoolbox.matlab.core import MatlabError, Value, as_int, builtin
from nntoolbox.matlab.library.arguments import Grid, column, flat, matrix
from nntoolbox.matlab.library.options import name_values, one_of
from nntoolbox.matlab.library.other_products.statistics.distances import pdist
from nntoolbox.messages import notice_once

_METHODS = ("single", "complete", "average", "weighted", "centroid", "median", "ward")


@builtin
def linkage(x: Value, method: Value = "single", metric: Value = None) -> Grid:
    """The tree of merges, from observations in rows or from the result of `pdist`."""
    from scipy.cluster import hierarchy

    distances = flat(x) if len(matrix("linkage", x)) == 1 else pdist(x, metric)
    tree = hierarchy.linkage(distances, one_of("linkage", method, *_METHODS))
    return tree[:, :3] + [1, 1, 0]


@builtin
def cluster(tree: Value, *more: Value) -> Grid:
    """Each observation's cluster: ``cluster(Z, 'maxclust', n)``."""
    merges = matrix("cluster", tree)[:, :2].astype(int) - 1
    wanted = more[0] if len(more) == 1 else name_values("cluster", more, MaxClust=0.0)["MaxClust"]
    if as_int(wanted) < 2 and len(more) != 2:
        raise MatlabError("cluster: give the number of clusters, as in cluster(Z, 'maxclust', 3).")
    notice_once("cluster numbers its clusters in order of appearance, which MATLAB may not.")
    count = len(merges) + 1
    roots = np.arange(2 * count - 1)
    for step in reversed(range(count - max(as_int(wanted), 1))):
        roots[merges[step]] = roots[count + step]
    _, firsts, members = np.unique(roots[:count], return_index=True, return_inverse=True)
    return column(firsts.argsort().argsort()[members] + 1.0)
