"""Graphics objects. They only remember what to draw, so plotting in a loop costs little."""

from __future__ import annotations

import itertools
from collections.abc import Iterator
from typing import Any, Self

import numpy as np

from nntoolbox.matlab.core import plain
from nntoolbox.matlab.graphics.objects.automatic_properties import automatic_value, is_automatic
from nntoolbox.matlab.graphics.objects.property_values import (
    DEFAULTS,
    EMPTY,
    WITHOUT_EFFECT,
    as_property,
    checked,
    complete,
)
from nntoolbox.messages import NotSupportedError, did_you_mean, warn
from nntoolbox.session import Graphics, current_session
from nntoolbox.values import Cell

# A figure's handle is a whole number. Every other handle ends in this unusual fraction, so that an
# ordinary number is not mistaken for a handle.
_FRACTION = 1237 / 2**20
_numbers = itertools.count(1)
_LABELS = {
    "axes": ("title", "subtitle", "xlabel", "ylabel", "zlabel"),
    "figure": ("title", "xlabel", "ylabel"),
    "legend": ("title",),
    "colorbar": ("label", "title", "xlabel", "ylabel"),
}


def graphics() -> Graphics:
    """The figures of the current session."""
    return current_session().graphics


class Handle:
    """A figure, axes, line or other graphics object.

    Its properties are attributes, in any letter case. As in classic MATLAB it also has a number,
    which stands for it in an array of doubles.

    Examples
    --------
    >>> from nntoolbox.matlab.graphics.charts.line_plots import plot
    >>> curve = plot([1, 4, 9])
    >>> curve.LineWidth = 2
    >>> curve.linewidth
    2.0
    """

    __slots__ = ("key", "kind", "owner", "parts", "settings")
    key: float
    kind: str
    owner: Any  # the `Handle` that holds this one, or None
    parts: list[Handle]
    settings: dict[str, Any]  # the properties that differ from `DEFAULTS`

    def __init__(self, kind: str, owner: Handle | None, number: float | None = None) -> None:
        self.key = next(_numbers) + _FRACTION if number is None else float(number)
        self.kind, self.owner, self.parts = kind, owner, []
        self.settings = dict(graphics().user_defaults.get(kind, ()))
        graphics().living[self.key] = self

    def adopt(self, kind: str, **settings: Any) -> Handle:
        """Add an object to be drawn inside this one."""
        part = Handle(kind, self)
        part.settings.update(settings)
        self.parts.append(part)
        return part

    def caption(self, name: str) -> Handle:
        """The text object that is this one's title or label."""
        if name not in self.settings:
            self.settings[name] = Handle("text", self)
        return self.settings[name]

    def state(self) -> dict[str, Any]:
        """The properties to draw with, and a `gid` by which to find the drawing again."""
        return DEFAULTS[self.kind] | self.settings | {"gid": self.gid()}

    def gid(self) -> str:
        return f"{self.kind}{self.key:.0f}"

    def read(self, given: str) -> Any:
        name = self.full_name(given)
        if name in _LABELS.get(self.kind, ()):
            return self.caption(name)
        if name in self.settings:
            return self.settings[name]
        if name == "children":
            return self.parts[::-1]
        if name in ("type", "parent"):
            return self.kind if name == "type" else self.owner
        known = DEFAULTS[self.kind]
        if is_automatic(self, name):
            value = automatic_value(self, name)
        elif name in known or name in WITHOUT_EFFECT:
            value = known.get(name, WITHOUT_EFFECT.get(name))
        else:
            hint = did_you_mean(name, known)
            raise AttributeError(f"There is no {self.kind} property {given!r}.{hint}")
        if value is None:
            raise NotSupportedError(
                f"Reading the {self.kind} property {given!r} is not supported until it has been "
                "set, because its automatic value is not known."
            )
        return value

    def write(self, given: str, value: Any) -> None:
        name = self.full_name(given)
        if name in _LABELS.get(self.kind, ()):
            if not isinstance(value, Handle):  # a text object has been changed in place already
                self.caption(name).write("string", value)
        elif name in DEFAULTS[self.kind]:
            self.settings[name] = checked(name, value if name == "userdata" else as_property(value))
        elif name.startswith("default"):
            _set_default(name.removeprefix("default"), as_property(value))
        elif name not in ("parent", "children"):
            self.settings[name] = value
            if name not in WITHOUT_EFFECT:
                alike = [known for known in DEFAULTS[self.kind] if known[:4] == name[:4]]
                hint = did_you_mean(name, [k for k in alike if abs(len(k) - len(name)) < 2])
                warn(f"The {self.kind} property {given!r} is not supported, so not drawn.{hint}")

    def full_name(self, given: str) -> str:
        if graphics().living.get(self.key) is not self:
            raise ValueError(f"This {self.kind} has been deleted, so it has no {given!r}.")
        name = given.lower()
        if name in DEFAULTS[self.kind]:
            return name
        return complete(name, [*DEFAULTS[self.kind], *_LABELS.get(self.kind, ())]) or name

    def enclosing(self, kind: str) -> Any:
        """The nearest object of this kind that is this one or contains it, or None."""
        return self if self.kind == kind else self.owner and self.owner.enclosing(kind)

    def descendants(self) -> Iterator[Handle]:
        yield self
        for part in reversed(self.parts):
            yield from part.descendants()

    def delete_parts(self) -> None:
        """Delete what is drawn inside this object."""
        parts, self.parts = self.parts, []
        for part in parts:
            part.delete()

    def reset(self, keep: tuple[str, ...] = ()) -> None:
        """Empty this object, and return its properties to their defaults."""
        self.delete_parts()
        settings = self.settings
        self.settings = dict(graphics().user_defaults.get(self.kind, ()))
        for name, value in settings.items():
            if name in keep:
                self.settings[name] = value
            elif isinstance(value, Handle) and value.owner is self:
                value.delete()

    def delete(self) -> None:
        if graphics().living.get(self.key) is not self:
            return
        del graphics().living[self.key]
        self.reset()
        if self.owner is not None:
            if self in self.owner.parts:
                self.owner.parts.remove(self)
            for name in [name for name, value in self.owner.settings.items() if value is self]:
                del self.owner.settings[name]

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return for_script(self.read(name))

    def __setattr__(self, name: str, value: Any) -> None:
        if hasattr(type(self), name):
            object.__setattr__(self, name, value)
        else:
            self.write(name, plain(value))

    def __copy__(self) -> Self:
        return self

    def __deepcopy__(self, memo: dict[int, object]) -> Self:
        return self

    def __float__(self) -> float:
        return self.key

    def __repr__(self) -> str:
        return f"<{self.kind} {self.key:g}>"


def screen() -> Handle:
    """MATLAB's root object. Its parts are the figures, with the current one last."""
    if 0 not in graphics().living:
        Handle("root", None, 0)
    return graphics().living[0]


def make_figure_current(figure: Handle) -> None:
    figures = screen().parts
    if figures[-1] is not figure:
        figures.remove(figure)
        figures.append(figure)


def _set_default(words: str, value: Any) -> None:
    """Follow ``set(0, 'DefaultAxesFontSize', 12)``."""
    for kind, known in DEFAULTS.items():
        name = words.removeprefix(kind)
        if name != words and name in known:
            graphics().user_defaults.setdefault(kind, {})[name] = checked(name, value)


def for_script(value: Any) -> Any:
    """A property, or a list of objects, as a script expects it."""
    if isinstance(value, list):
        if not value:
            return EMPTY
        if not isinstance(value[0], Handle):
            return Cell(map(for_script, value), (len(value), 1))
        if len(value) == 1:
            return value[0]
        return np.array(value, dtype=object).reshape(-1, 1)
    if isinstance(value, tuple):  # a colour
        return np.array(value, dtype=float)
    if isinstance(value, np.ndarray):
        return np.array(value)
    return EMPTY if value is None else value


def find_handle(value: Any) -> Handle | None:
    """The living graphics object that `value` is, or is the number of."""
    if isinstance(value, np.ndarray) and value.size == 1:
        value = value.item()
    is_key = isinstance(value, Handle | float | int) and not isinstance(value, bool)
    return graphics().living.get(float(value)) if is_key else None


def handles_in(value: Any) -> list[Handle]:
    """The objects in an array of handles. Anything else is an error."""
    found = []
    entries = value.ravel(order="F").tolist() if isinstance(value, np.ndarray) else [value]
    for entry in entries:
        if (handle := find_handle(entry)) is None:
            raise ValueError(
                f"{entry!r} is not a graphics object: it was never made, or it has been deleted, "
                "closed or drawn over."
            )
        found.append(handle)
    return found
