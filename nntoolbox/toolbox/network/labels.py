"""The names of a network's inputs, outputs and classes, which it keeps in ``net.userdata``."""

from collections.abc import Iterable

from nntoolbox.toolbox.model.core import Model
from nntoolbox.toolbox.network import Network
from nntoolbox.values import Cell, Struct


def keep_names(net: Network, kind: str, names: Iterable[object]) -> None:
    """Set ``net.userdata.inputNames``, or the same for the `kind` "output" or "class"."""
    if not isinstance(net.userdata, Struct):  # the user's own value, which must not be lost
        net.userdata = Struct(value=net.userdata)
    net.userdata[f"{kind}Names"] = Cell([str(name) for name in names])


def names_of(model: Model, kind: str, count: int) -> list[str]:
    """The names that were kept, if there are `count` of them, or else numbered ones."""
    data = model.user_data.get("net")
    if isinstance(data, Struct):
        kept = vars(data).get(f"{kind}Names")
    else:
        kept = None
    if isinstance(kept, Cell | list | tuple) and len(kept) == count:
        return [str(name) for name in kept]
    return [f"{kind} {number}" for number in range(1, count + 1)]


def row_labels(data: object) -> list[str] | None:
    """The names of the rows of a pandas data frame, or the name of a Series, if they are text."""
    if hasattr(data, "columns"):
        labels = list(getattr(data, "index", [None]))
    else:
        labels = [getattr(data, "name", None)]
    if all(isinstance(label, str) for label in labels):
        return labels
    return None
