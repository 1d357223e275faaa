"""Sample data: two public sets that are included, and those that a user supplies as MAT-files."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from nntoolbox.files.matfiles import load
from nntoolbox.toolbox.arguments import outputs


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
    return sample_data("iris_dataset", _on_path("iris_dataset.mat"), nargout)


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
    return sample_data("wine_dataset", _on_path("wine_dataset.mat"), nargout)


def _on_path(name: str) -> Path | None:
    """The file in the working folder or, as a module would be found, on Python's path."""
    return next(filter(Path.is_file, (Path(folder, name) for folder in (".", *sys.path))), None)


def sample_data_function(
    name: str, find: Callable[[str], Path | None] = _on_path
) -> Callable[..., Any]:
    """The function of this name, such as ``simplefit_dataset``. `find` looks for its file."""

    def function(*, nargout: int | None = None) -> Any:
        return sample_data(name, find(f"{name}.mat"), nargout)

    function.__name__ = function.__qualname__ = name
    function.__doc__ = f"The inputs and the targets that the file {name}.mat holds."
    return function


def sample_data(name: str, file: Path | None, nargout: int | None) -> Any:
    """A data set's inputs and targets: from the user's file, or else from the included copy."""
    variables = load(file or f"{name}.mat")
    found = [variables[v] for end in ("Inputs", "Targets") for v in variables if v.endswith(end)]
    if len(found) not in (1, 2):  # clustering data has no targets, and one series has no inputs
        subject = name.removesuffix("_dataset")
        raise ValueError(
            f"{name}: {file} must hold {subject}Inputs and {subject}Targets, but it holds "
            f"{', '.join(variables) or 'nothing'}."
        )
    return outputs(name, tuple(found), nargout, default=len(found))
