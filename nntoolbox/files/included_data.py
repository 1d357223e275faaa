"""Two public data sets from the UCI Machine Learning Repository, in MATLAB's layout."""

import numpy as np

from nntoolbox.files.dataset_names import INCLUDED_SETS, MATHWORKS_SETS, missing_data_message
from nntoolbox.messages import NotSupportedError
from nntoolbox.values import Cell, Struct


def data_set_variables(name: str) -> Struct | None:
    """What ``load iris_dataset`` defines, if this is the name of a data set."""
    name = name.removesuffix(".mat")
    if name in MATHWORKS_SETS:
        raise NotSupportedError(missing_data_message(name))
    if name not in INCLUDED_SETS:
        return None
    if name == "fisheriris":
        return _fishers_table()
    subject = name.removesuffix("_dataset")
    x, t = _classified(subject)
    return Struct({f"{subject}Inputs": x, f"{subject}Targets": t})


def _fishers_table() -> Struct:
    """The flowers in rows, as Fisher's paper has them."""
    x, t = _classified("iris")
    x[:, 34], x[:, 37] = (4.9, 3.1, 1.5, 0.2), (4.9, 3.6, 1.4, 0.1)
    names = [("setosa", "versicolor", "virginica")[kind] for kind in t.argmax(axis=0)]
    return Struct(meas=x.T.copy(), species=Cell(names, (len(names), 1)))


def _classified(name: str) -> tuple[np.ndarray, np.ndarray]:
    from importlib.resources import files

    lines = (files("nntoolbox.files") / "data" / f"{name}.csv").read_text("ascii").splitlines()
    table = np.loadtxt(lines, delimiter=",").T
    targets = (table[-1] == np.unique(table[-1])[:, None]).astype(np.float64)
    return table[:-1].copy(), targets
