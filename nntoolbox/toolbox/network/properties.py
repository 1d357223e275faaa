"""What a network and its parts share: properties in any letter case, and their display."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from copy import deepcopy
from typing import Any, ClassVar

import numpy as np

from nntoolbox.messages import NotSupportedError, did_you_mean
from nntoolbox.toolbox.arguments import as_fields, is_empty
from nntoolbox.toolbox.model.core import Model
from nntoolbox.toolbox.model.neuron_positions import after_assignment
from nntoolbox.values import Struct
from nntoolbox.values.equality import same_value


class Properties:
    """An object whose public properties are MATLAB's, and are the only ones that can be set."""

    __slots__ = ("_model",)
    _model: Model
    _spellings: ClassVar[dict[str, str]] = {}

    def __init_subclass__(cls) -> None:
        own = [name for name, member in vars(cls).items() if isinstance(member, property)]
        cls._spellings = cls._spellings | {name.lower(): name for name in own if name[0] != "_"}

    def _label(self) -> str:
        raise NotImplementedError

    def _spelling(self, name: str) -> str:
        try:
            return self._spellings[name.lower()]
        except KeyError:
            hint = "" if name.startswith("_") else self._hint(name)
            message = f"{self._label()} has no property {name!r}.{hint}"
            raise AttributeError(message, name=name) from None

    def _hint(self, name: str) -> str:
        return did_you_mean(name, self._spellings.values())

    def __getattr__(self, name: str) -> Any:
        return object.__getattribute__(self, self._spelling(name))

    def __setattr__(self, name: str, value: object) -> None:
        name = self._spelling(name)
        member = getattr(type(self), name)
        if member.fset:
            with all_or_nothing(self._model):
                member.fset(self, value)
            after_assignment(self._model)
        elif not unchanged(member.fget(self), value):
            raise AttributeError(f"{self._label()}.{name} is read-only: it follows from the rest.")

    def __dir__(self) -> list[str]:
        return self._names()

    def _names(self) -> list[str]:
        """The properties that can be read."""
        return list(self._spellings.values())


@contextmanager
def all_or_nothing(model: Model) -> Iterator[None]:
    """Undo this block's edits if it fails. It may replace attributes, but not edit them."""
    before = vars(model).copy()
    try:
        yield
    except BaseException:
        model.__dict__ = before
        raise


def unchanged(old: Any, new: Any) -> bool:
    """Whether an assignment would leave a property as it is, however the value is packed."""
    if isinstance(old, np.ndarray | int | float) and not isinstance(new, str | Struct | None):
        return same_value(np.ravel(old), np.ravel(new))
    if isinstance(old, Struct) and not is_empty(new):
        return old == as_fields(new, "assignment", "the value")
    return old is new or (is_empty(old) and is_empty(new)) or same_value(old, new)


def fixed(value: object, feature: str, doc: str) -> property:
    """A property that has this one value in every network that we support."""

    def assign(owner: Properties, new: object) -> None:
        if not unchanged(value, getattr(new, "__name__", new)):
            raise NotSupportedError(
                f"{owner._label()}: {feature} are not supported, so this must stay {value!r}."
            )

    return property(lambda owner: deepcopy(value), assign, doc=doc)


def user_data(key: Callable[[Any], Any]) -> property:
    """The property `userdata`, which holds whatever its user likes."""

    def read(owner: Properties) -> Any:
        return owner._model.user_data.setdefault(key(owner), Struct())

    def assign(owner: Properties, value: object) -> None:
        owner._model.user_data[key(owner)] = deepcopy(value)

    return property(read, assign, doc="Anything that you wish to keep with this.")


def read_only(values: Any) -> Any:
    """An array that refuses edits in place, which would never reach the network."""
    array = np.asarray(values).view()
    array.flags.writeable = False
    return array
