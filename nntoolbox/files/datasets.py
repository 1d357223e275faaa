"""Two public data sets from the UCI Machine Learning Repository, in MATLAB's layout."""

from importlib.resources import files
from typing import Any

import numpy as np

from nntoolbox.toolbox.arguments import outputs
from nntoolbox.toolbox.unsupported import refuse_if_unsupported
from nntoolbox.values import Cell, Struct

DATA_SETS = ("iris_dataset", "wine_dataset", "fisheriris")


def iris_dataset(*, nargout: int | None = None) -> Any:
    """Fisher's iris flowers (1936): four measurements of 150 flowers, of three species.

    As in MATLAB this is UCI's copy, which differs from Fisher's paper in samples 35 and 38.

    Returns
    -------
    x : ndarray, 4 by 150
    t : ndarray, 3 by 150
        A 1 in the row of each sample's class.

    Examples
    --------
    >>> x, t = iris_dataset()
    >>> x[:, 0], t[:, 0]
    (array([5.1, 3.5, 1.4, 0.2]), array([1., 0., 0.]))
    """
    return _classified("iris", nargout)


def wine_dataset(*, nargout: int | None = None) -> Any:
    """Forina and others' wines: thirteen measurements of 178 wines, of three cultivars.

    Returns
    -------
    x : ndarray, 13 by 178
    t : ndarray, 3 by 178
        A 1 in the row of each sample's class.

    Examples
    --------
    >>> x, t = wine_dataset()
    >>> x.shape, t.sum(axis=1)
    ((13, 178), array([59., 71., 48.]))
    """
    return _classified("wine", nargout)


def data_set_variables(name: str) -> Struct | None:
    """What ``load iris_dataset`` defines, if this is the name of a data set."""
    name = name.removesuffix(".mat")
    if name.endswith("_dataset"):
        refuse_if_unsupported(name)
    if name not in DATA_SETS:
        return None
    if name == "fisheriris":
        return _fishers_table()
    subject = name.removesuffix("_dataset")
    x, t = _classified(subject, 2)
    return Struct({f"{subject}Inputs": x, f"{subject}Targets": t})


def _fishers_table() -> Struct:
    """The flowers in rows, as Fisher's paper has them."""
    x, t = _classified("iris", 2)
    x[:, 34], x[:, 37] = (4.9, 3.1, 1.5, 0.2), (4.9, 3.6, 1.4, 0.1)
    names = [("setosa", "versicolor", "virginica")[kind] for kind in t.argmax(axis=0)]
    return Struct(meas=x.T.copy(), species=Cell(names, (len(names), 1)))


def _classified(name: str, nargout: int | None) -> Any:
    lines = (files("nntoolbox.files") / "data" / f"{name}.csv").read_text("ascii").splitlines()
    table = np.loadtxt(lines, delimiter=",").T
    targets = (table[-1] == np.unique(table[-1])[:, None]).astype(np.float64)
    return outputs(f"{name}_dataset", (table[:-1].copy(), targets), nargout, default=2)
