"""Numbers as people write them: decimal commas, thousands separators, percent signs."""

import re
from collections.abc import Iterable

_ERRORS = ["#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NUM!", "#NAME?", "#NULL!", "#SPILL!", "#CALC!"]
is_error = frozenset(_ERRORS).__contains__  # what Excel shows for a formula that has failed
_MISSING = ["na", "n/a", "n.a.", "NaN", "null", "none", "?", "-", "--", ".", "<missing>"]
_MISSING += ["–", "—", *_ERRORS]
_SPELLINGS = {spell(sign) for sign in _MISSING for spell in (str, str.lower, str.upper, str.title)}
is_missing = frozenset(_SPELLINGS).__contains__

# Chinese and Japanese keyboards type full-width signs; `float` knows every script's digits.
_SIGNS, _POINT = "[-+−－＋]", ".．"
_GAPS = " \u00a0\u202f\u2009'’"


def _grammar(mark: str, other: str) -> re.Pattern[str]:
    mark = _POINT if mark == "." else mark
    whole = rf"[1-9]\d{{0,2}}(?:[{other}{_GAPS}]\d{{3}})+|\d+"
    digits = rf"(?:{whole})(?:[{mark}]\d*)?|[{mark}]\d+"
    return re.compile(
        rf"{_SIGNS}?(?:(?:{digits})(?:[ed]{_SIGNS}?\d+)?|(?a:inf|infinity|nan)) ?%?", re.I
    )


_NUMBER = {".": _grammar(".", ","), ",": _grammar(",", ".")}
_PLAIN = {
    mark: str.maketrans(
        {"−": "-", "－": "-", "＋": "+", "．": ".", "d": "e", "D": "e", mark: "."}
        | dict.fromkeys(f"{other}{_GAPS}%")
    )
    for mark, other in (".,", ",.")
}
_AMOUNT = re.compile(r"[-+(<>≤≥~']?[$€£¥]? ?-?\d[\d.,]*(?: ?± ?[\d.,]+)?[-)]? ?[^\d\s:/-]{0,4}")
# These pass for amounts, but are months, ranks, codes and dates: 3月, 1st, 2#, 2019.1.31.
is_label = re.compile(r"\d+(?:[^\W\d]+|#)|\d{4}\.\d\d?\.\d\d?|\d\d?\.\d\d?\.\d{4}").fullmatch


# Whether a text spells a number with either decimal mark. The lookahead dismisses dates quickly.
_EITHER = "|".join(grammar.pattern for grammar in _NUMBER.values())
is_number = re.compile(
    rf"(?![0-9]++[-/:])\s*+(?={_SIGNS}?[\d{_POINT},in])(?:{_EITHER})\s*", re.I
).fullmatch


def number_in(text: str, mark: str) -> float | None:
    """The number that `text` spells when `mark` is the decimal mark, if it spells one."""
    if not _NUMBER[mark].fullmatch(text):
        return None
    value = float(text.translate(_PLAIN[mark]))
    return value / 100 if text.endswith("%") else value


def is_amount(text: str) -> bool:
    """Whether `text` is a number with something attached, such as ``$5``, ``5-`` or ``12 kg``."""
    return bool(_AMOUNT.fullmatch(text))


def decimal_mark(texts: Iterable[str], delimiter: str | None, name: str) -> str:
    """The decimal mark that these cells use. One like 1,234 proves nothing by itself."""
    votes = {".": 0, ",": 0}
    doubtful = None
    for text in texts:
        marks = [mark for mark in votes if _NUMBER[mark].fullmatch(text.strip())]
        if len(marks) == 1:
            votes[marks[0]] += 1
        elif marks and "," in text:
            doubtful = text
    if any(votes.values()) or doubtful is None:
        return max(votes, key=votes.__getitem__)
    if delimiter == ";":  # what spreadsheets write where the comma is the decimal mark
        return ","
    raise ValueError(
        f"{name}: the comma in {doubtful!r} may be a decimal mark or a thousands separator. "
        "Say which with readmatrix(file, 'DecimalSeparator', ',') or '.'."
    )
