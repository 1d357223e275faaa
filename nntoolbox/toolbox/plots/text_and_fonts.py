"""Showing a user's text as it was typed, in a font that has all its characters."""

from __future__ import annotations

import warnings
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Any

from nntoolbox.messages import notice_once

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.text import Text

# Tried first: the usual Chinese fonts of Windows, macOS and Linux.
_PREFERRED = ("Microsoft YaHei", "SimHei", "PingFang SC", "Noto Sans CJK SC", "WenQuanYi Micro Hei")


def as_plain_text(label: Text) -> Text:
    """Keep `label` from being read as mathematics, and give it the fonts that it needs."""
    label.set_parse_math(False)
    label.set_usetex(False)
    label.set_fontfamily([*label.get_fontfamily(), *extra_fonts(label.get_text())])
    return label


def add_legend(axes: Axes, entries: Sequence[tuple[Any, str]], **options: Any) -> None:
    """A legend of the artists that have a name."""
    named = [(artist, name) for artist, name in entries if name]
    # The names go in afterwards: Matplotlib would leave out one that starts with "_".
    legend = axes.legend([artist for artist, _ in named], ["-"] * len(named), **options)
    for label, (_, name) in zip(legend.get_texts(), named, strict=True):
        label.set_text(name)
        as_plain_text(label)


@lru_cache(maxsize=1024)
def extra_fonts(text: str) -> tuple[str, ...]:
    """Installed font families for the characters of `text` that the default font lacks."""
    if text.isascii():
        return ()
    from matplotlib.font_manager import FontProperties, findfont

    missing = {ord(c) for c in text if c.isprintable()} - _characters(findfont(FontProperties()))
    families = []
    fonts = _installed_fonts()
    while missing:
        family, path = next(fonts, ("", ""))
        if not family:
            _report_missing_font()
            break
        if not missing.isdisjoint(_characters(path)):
            families.append(family)
            missing -= _characters(path)
    return tuple(families)


def _installed_fonts() -> Iterator[tuple[str, str]]:
    """Each family with one of its files, likely ones first."""
    from matplotlib.font_manager import fontManager

    _register_new_fonts()
    files = {font.name: font.fname for font in fontManager.ttflist}
    for family in dict.fromkeys([*_PREFERRED, *sorted(files)]):
        # The "Last Resort" fonts answer every character with a box.
        if family in files and "lastresort" not in family.lower().replace(" ", ""):
            yield family, files[family]


@cache
def _register_new_fonts() -> None:
    """Matplotlib lists the fonts once, when first used, and misses any installed since."""
    from matplotlib.font_manager import findSystemFonts, fontManager

    for path in set(findSystemFonts()) - {font.fname for font in fontManager.ttflist}:
        try:
            fontManager.addfont(path)
        except (OSError, RuntimeError):  # damaged, or a bitmap font
            continue


@lru_cache(maxsize=16)
def _characters(path: str) -> frozenset[int]:
    from matplotlib.font_manager import get_font

    try:
        return frozenset(get_font(path).get_charmap())
    except (OSError, RuntimeError):  # removed since Matplotlib listed it
        return frozenset()


def _report_missing_font() -> None:
    warnings.filterwarnings("ignore", message="Glyph .* missing from")  # one for each character
    notice_once(
        "no installed font has all the characters of a label, so some show as boxes. For Chinese, "
        "install Noto Sans CJK or WenQuanYi Micro Hei (`apt install fonts-wqy-microhei`)."
    )
