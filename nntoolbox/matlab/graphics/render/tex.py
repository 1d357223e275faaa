"""MATLAB's TeX markup, as text that Matplotlib can always draw."""

import re
import unicodedata
from functools import lru_cache

from matplotlib.mathtext import MathTextParser, get_unicode_index
from matplotlib.text import Text

from nntoolbox.toolbox.plots.text_and_fonts import as_plain_text, extra_fonts

_STYLE = re.compile(r"\\(?:(?:fontname|fontsize|color(?:\[rgb\])?)\{[^{}]*\}|bf|it|rm|sl(?!ash))")
_SYMBOL = re.compile(r"\\([A-Za-z]+|[\\{}_^])")
_SCRIPT = re.compile(r"([_^])(?:\{([^{}\n]*)\}|([^\s{}_^]))")
_OWN_SYMBOLS = {"newline": "\n", "circ": "°", "o": "ο", "phi": "φ", "epsilon": "ε"}
_LONGEST_SYMBOL = 20
# Escaped marks hide among the private-use characters until the markup has been read.
_HIDDEN = {mark: chr(0xF0000 + ord(mark)) for mark in "\\{}_^"}
_REVEAL = str.maketrans({hidden: mark for mark, hidden in _HIDDEN.items()})
_IN_MATH = str.maketrans({"\\": r"\backslash{}", " ": r"\ "} | {m: "\\" + m for m in "{}_$%#"})


def typeset(label: Text, text: str, interpreter: str = "tex") -> Text:
    """Put `text` in `label`. Markup that makes no sense is shown as it was typed."""
    shown, is_math = _translate(text, str(interpreter).lower())
    label.set_text(shown)
    if not is_math:
        return as_plain_text(label)
    # Beside mathematics Matplotlib uses the first font alone.
    label.set_fontfamily([*extra_fonts(shown), *label.get_fontfamily()])
    label.set_parse_math(True)
    return label


@lru_cache(maxsize=1024)
def _translate(text: str, interpreter: str) -> tuple[str, bool]:
    text = "".join(c if c == "\n" or c.isprintable() else " " for c in text)
    if interpreter == "latex":
        math = text.replace("$$", "$")
        return (math, True) if "$" in math and _parses(math) else (text, False)
    if interpreter != "tex":
        return text, False
    marked = _SYMBOL.sub(_symbol, _STYLE.sub("", text))
    if "\\" in marked or marked.count("{") != marked.count("}"):
        return text, False
    pieces = _SCRIPT.split(marked)  # text, then (mark, braced, single, text) for each script
    words = [re.sub("[{}]", "", piece).translate(_REVEAL) for piece in pieces[::4]]
    if len(words) == 1:
        return words[0], False
    math = words[0].replace("$", r"\$")
    for mark, braced, single, after in zip(
        pieces[1::4], pieces[2::4], pieces[3::4], words[1:], strict=True
    ):
        script = (braced or single or " ").translate(_REVEAL).translate(_IN_MATH)
        math += rf"$\mathregular{{{mark}{{{script}}}}}$" + after.replace("$", r"\$")
    return (math, True) if _parses(math) else (text, False)


def _symbol(match: re.Match[str]) -> str:
    r"""MATLAB needs no space after a symbol: \mum is a micrometre."""
    word = match[1]
    if word in _HIDDEN:
        return _HIDDEN[word]
    for length in range(min(len(word), _LONGEST_SYMBOL), 0, -1):
        name, rest = word[:length], word[length:]
        if name in _OWN_SYMBOLS and (length > 1 or not rest):
            return _OWN_SYMBOLS[name] + rest
        if length > 1:
            try:
                symbol = chr(get_unicode_index("\\" + name))
            except ValueError:
                continue
            return match[0] if unicodedata.combining(symbol) else symbol + rest  # no accents
    return match[0]


def _parses(math: str) -> bool:
    # Only the grammar is in question, and the default font would complain of what it lacks.
    ascii_only = re.sub(r"[^\x00-\x7f]", "x", math)
    try:
        for line in ascii_only.split("\n"):
            MathTextParser("path").parse(line or " ")
    except (ValueError, RecursionError):
        return False
    return True
