"""What the parts of a network, such as ``net.layers[1]`` and ``net.biases[2]``, share."""

from copy import deepcopy
from typing import Any

from nntoolbox.toolbox.arguments import as_fields
from nntoolbox.toolbox.model.core import Model
from nntoolbox.toolbox.network.properties import Properties, all_or_nothing, unchanged, user_data
from nntoolbox.values import Struct


class Part(Properties):
    """A view of one part of a network. A copy of it is a plain `Struct`."""

    __slots__ = ("_key",)
    _is_part_of_network = True  # so a script that keeps it gets a copy
    _key: Any

    def __init__(self, model: Model, key: Any) -> None:
        object.__setattr__(self, "_model", model)
        object.__setattr__(self, "_key", key)

    userdata = user_data(lambda part: part._key)

    def _fields(self) -> Struct:
        return Struct({name: getattr(self, name) for name in sorted(self._spellings.values())})

    def _assign(self, structure: object) -> None:
        """Take over those fields of an edited copy that differ from this part's."""
        new = vars(structure._fields()) if isinstance(structure, Part) else None
        edits = {
            name: value
            for name, value in (new or as_fields(structure, self._label(), "the value")).items()
            if not unchanged(getattr(self, name), value)
        }
        # Read-only fields follow from the others, so they are at fault only if they alone differ.
        settable = [name for name in edits if getattr(type(self), self._spelling(name)).fset]
        with all_or_nothing(self._model):
            for name in settable or edits:
                setattr(self, name, edits[name])

    def __reduce__(self) -> tuple[Any, ...]:
        return Struct, (deepcopy(vars(self._fields())),)

    def __eq__(self, other: object) -> bool:
        return self._fields() == (other._fields() if isinstance(other, Part) else other)

    def __repr__(self) -> str:
        return repr(deepcopy(self))
