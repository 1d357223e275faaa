"""The names of a network's inputs, outputs and classes, which it keeps in ``net.userdata``."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

from nntoolbox.toolbox.model.core import Model
from nntoolbox.values import Cell, Struct

if TYPE_CHECKING:
    from nntoolbox.toolbox.network import Network


def keep_names(net: "Network", kind: str, names: Iterable[object]) -> None:
    """Set ``net.userdata.inputNames``, or the same for the `kind` "output" or "class"."""
    if not isinstance(net.userdata, Struct):  # the user's own value, which must not be lost
        net.userdata = Struct(value=net.userdata)
    net.userdata[f"{kind}Names"] = Cell([str(name) for name in names])


def kept_names(model: Model, kind: str) -> list[str]:
    """The names that `keep_names` or the user set, which may be none."""
    data = model.user_data.get("net")
    kept = vars(data).get(f"{kind}Names") if isinstance(data, Struct) else None
    if isinstance(kept, Cell | list | tuple):
        return [str(name) for name in kept]
    return []


def names_of(model: Model, kind: str, count: int) -> list[str]:
    """The names that were kept, if there are `count` of them, or else numbered ones."""
    kept = kept_names(model, kind)
    if len(kept) == count:
        return kept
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


def require_order(function: str, kind: str, names: Sequence[str], data: Any) -> None:
    """Refuse pandas data whose rows have these names in another order.

    A network reads rows by their position, so it would give wrong numbers in silence.
    """
    if not hasattr(data, "iloc") or len(data) != len(names):
        return
    given = list(data.index)
    if given != list(names) and set(given) == set(names):
        raise ValueError(
            f"{function}: the network's {kind}s are {list(names)}, but the data has them in the "
            f"order {given}. Put the rows in the network's order with .loc[{list(names)}]."
        )


def require_input_order(function: str, model: Model, p: Any) -> None:
    """`require_order`, for the names that the network keeps."""
    if hasattr(p, "iloc"):
        require_order(function, "input", kept_names(model, "input"), p)
