"""From what a paper says about its MATLAB to the release that nntoolbox follows."""

import re

from nntoolbox.messages import NotSupportedError

# Each release, oldest first, with the MATLABs that came with it.
MATLABS = {
    "4": "MATLAB 6.0 to 7.1",
    "6": "R2008a to R2010a",
    "7": "R2010b to R2012a",
    "modern": "R2012b and later",
}
EXPECTED = 'a MATLAB such as "R2009b", or a toolbox: "4", "6", "7" or "modern"'

# The first MATLAB of each toolbox, by its name and by its version number.
_FIRST_NAMES = {"5": "2006a", "6": "2008a", "7": "2010b", "modern": "2012b"}
_FIRST_VERSIONS = {"4": (6, 0), "5": (7, 2), "6": (7, 6), "7": (7, 11), "modern": (8, 0)}
_NEARER_TO_TOOLBOX_4 = ("2006", "7.2", "7.3")


def title(name: str) -> str:
    """A release as a sentence names it: "toolbox 6 (R2008a to R2010a)"."""
    subject = "the modern toolbox" if name == "modern" else f"toolbox {name}"
    return f"{subject} ({MATLABS[name]})"


def newest_in(year: int, month: int) -> str:
    """The newest release at that time. MATLAB's "a" comes out in March, and "b" in September."""
    name = f"{year - 1}b"
    if month >= 3:
        name = f"{year}a" if month < 9 else f"{year}b"
    toolbox = _toolbox_of(None, name)
    return "4" if toolbox in (None, "5") else str(toolbox)


def release_name(given: object, caller: str) -> str:
    """The key in `MATLABS` for a toolbox's number, or for a MATLAB's name or version.

    Examples
    --------
    >>> [release_name(given, "use_release") for given in (6, "R2011a", "MATLAB 7.0", "2019B")]
    ['6', '7', '4', 'modern']
    """
    text = f"{given:g}" if isinstance(given, float) else str(given)
    text = re.sub(r"[\s()]", "", text.lower())
    spelling = re.fullmatch(r"(matlab|toolbox)?(r?)(.*?)(sp\d)?", text)
    assert spelling  # every part of the pattern is optional
    product, rest = spelling[2] or spelling[1], spelling[3]
    if product is None and re.fullmatch(r"[67]\.0[.\d]*", rest):
        raise ValueError(
            f"{caller}: {given!r} can mean MATLAB {rest}, which came with toolbox 4, or toolbox "
            f'{rest}. Write "MATLAB {rest}" for the first, or "{rest[0]}" for the second.'
        )
    name = _toolbox_of(product, rest)
    if name == "5":
        nearest, other = ("4", "6") if rest.startswith(_NEARER_TO_TOOLBOX_4) else ("6", "4")
        raise NotSupportedError(
            f"{caller}: {given!r} means toolbox 5 (R2006a to R2007b), which is not supported "
            f'because its rules are unknown. The nearest is "{nearest}" ({MATLABS[nearest]}); '
            f'"{other}" ({MATLABS[other]}) may also fit.'
        )
    if name is None:
        raise ValueError(f"{caller}: expected {EXPECTED}, but got {given!r}.")
    return name


def _toolbox_of(product: str | None, text: str) -> str | None:
    if text == "modern":
        return text
    if re.fullmatch(r"1[234](\.1)?", text):  # R12 to R14, before MATLABs were named by their year
        return "4"
    if re.fullmatch(r"20\d\d[ab]", text):
        return _latest([name for name, first in _FIRST_NAMES.items() if first <= text])
    if product == "r" or not re.fullmatch(r"\d{1,2}(\.\d{1,7})*", text):
        return None
    major, minor, *_ = *map(int, text.split(".")), 0
    # The toolbox's own versions before 8 all have the form 6.0.3, or 5.1.
    if product == "matlab" or (product is None and major >= 6 and minor > 0):
        older = [name for name, first in _FIRST_VERSIONS.items() if first <= (major, minor)]
        return _latest(older)
    if major >= 8:
        return "modern"
    return str(major) if major >= 4 else None


def _latest(names: list[str]) -> str | None:
    return names[-1] if names else None
