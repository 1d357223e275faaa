"""Characters that arrive when code is copied from a paper or a word processor."""

_SINGLE, _DOUBLE = "'‘’′＇´`", '"“”＂'
CLOSING_QUOTES = dict.fromkeys("'‘’", _SINGLE) | dict.fromkeys('"“”', _DOUBLE)

_FULL_WIDTH_SHIFT = ord("！") - ord("!")
_PLAIN = {
    **{chr(code + _FULL_WIDTH_SHIFT): chr(code) for code in range(ord("!"), ord("~") + 1)},
    **dict.fromkeys("−–—‐‑", "-"),
    **dict.fromkeys("×∗", "*"),
    **dict.fromkeys("′´", "'"),
    **dict.fromkeys("\u200b\ufeff\u2060\u00ad", " "),
    "。": ".",
    "、": ",",
    "【": "[",
    "】": "]",
    "÷": "/",
    "ˆ": "^",
    "∧": "^",
    "˜": "~",
    "∼": "~",
}


def plain_character(character: str) -> str:
    """The ASCII character that this one stands for in code, or else itself."""
    return _PLAIN.get(character, character)
