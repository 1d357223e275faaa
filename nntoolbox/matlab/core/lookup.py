"""The square brackets that stand for MATLAB's braces and for its computed field names."""

from typing import Any

from nntoolbox.matlab.core.conversion import as_text
from nntoolbox.matlab.core.forms import plain
from nntoolbox.matlab.core.paths import BRACE


class Lookup:
    """The square brackets after ``.cells`` or ``.fields``."""

    __slots__ = ("kind", "owner")

    def __init__(self, owner: Any, kind: str) -> None:
        self.owner, self.kind = owner, kind

    def __getitem__(self, key: Any) -> Any:
        return self.owner._read(self.kind, key if self.kind == BRACE else _field_name(key))

    def __setitem__(self, key: Any, new: Any) -> None:
        kind = self.kind
        self.owner._store([(kind, key if kind == BRACE else _field_name(key))], plain(new))


def _field_name(key: Any) -> Any:
    return key if isinstance(key, int | float) else as_text(key)  # a table's may be a number
