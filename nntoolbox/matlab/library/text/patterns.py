"""Regular expressions, on Python's engine."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache

import numpy as np

from nntoolbox.matlab.core import (
    EMPTY,
    MatlabError,
    StringArray,
    Value,
    as_int,
    as_text,
    builtin,
    is_text,
)
from nntoolbox.matlab.library.options import one_of
from nntoolbox.matlab.library.text.formatting import unescape
from nntoolbox.matlab.library.text.kinds import (
    aligned,
    cell_of,
    cell_row,
    map_text,
    several,
    texts_and_shape,
)
from nntoolbox.matlab.library.text.searching import positions_row
from nntoolbox.messages import NotSupportedError
from nntoolbox.values import Cell, Struct, StructArray

_OUTPUTS = ("start", "end", "tokenExtents", "match", "tokens", "names", "split")
_FLAGS = {
    "ignorecase": (re.IGNORECASE, "matchcase"),
    "lineanchors": (re.MULTILINE, "stringanchors"),
    "dotall": (re.DOTALL, "dotexceptnewline"),
    "freespacing": (re.VERBOSE, "literalspacing"),
}
_MODES = (
    *("once", "all", "emptymatch", "noemptymatch", *_FLAGS),
    *(opposite for _, opposite in _FLAGS.values()),
)
_SYNTAX = re.compile(r"\\k<(\w+)>|\(\?<(?=\w)|\\x\{(\w+)\}|\\.|\[\^?\]?(?:\\.|[^\]\\])*\]|.", re.S)
_SPELLINGS = {"(?<": "(?P<", r"\<": r"\b(?=\w)", r"\>": r"\b(?<=\w)"}
_REFERENCE = re.compile(r"\$(\d)|\$<(\w+)>|(\$\{)|\\.", re.DOTALL)


@lru_cache(maxsize=256)
def _compile(source: str, flags: int) -> tuple[re.Pattern[str], tuple[int, ...]]:
    """The pattern, and its outermost groups, which alone are tokens in MATLAB."""
    pieces: list[str] = []
    tokens, captures, groups = [], [False], 0
    for match in _SYNTAX.finditer(source):
        piece = _SPELLINGS.get(match[0], match[0])
        if match[1] or match[2]:
            piece = f"(?P={match[1]})" if match[1] else re.escape(chr(int(match[2], 16)))
        elif piece == "$" and not flags & re.MULTILINE:
            piece = r"\Z"
        elif piece[0] == "[":
            piece = "[" + re.sub(r"(\\.)|[\[&|~]", lambda m: m[1] or "\\" + m[0], piece[1:])
        elif piece[0] == "(":
            is_group = piece != "(" or source[match.end() : match.end() + 1] != "?"
            groups += is_group
            if is_group and not any(captures):
                tokens.append(groups)
            captures.append(is_group)
        elif piece == ")" and len(captures) > 1:
            captures.pop()
        pieces.append(piece)
    try:
        return re.compile("".join(pieces), flags), tuple(tokens)
    except re.error as error:
        raise MatlabError(f"The regular expression {source!r} is not supported: {error}") from None


def _flags(words: Sequence[str]) -> int:
    flags = int(re.DOTALL)
    for word in words:
        for name, (flag, opposite) in _FLAGS.items():
            if word == name:
                flags |= flag
            elif word == opposite:
                flags &= ~flag
    return flags


def _matches(text: str, pattern: re.Pattern[str], words: Sequence[str]) -> list[re.Match[str]]:
    found = [match for match in pattern.finditer(text) if match[0] or "emptymatch" in words]
    return found[:1] if "once" in words else found


def _names(pattern: re.Pattern[str], found: list[re.Match[str]]) -> Value:
    structs = [Struct(match.groupdict("")) for match in found]
    if not pattern.groupindex or len(structs) == 1:
        return structs[0] if pattern.groupindex else Struct()
    return StructArray(structs, (min(len(structs), 1), len(structs)), list(pattern.groupindex))


def _output(name: str, text: str, source: str, words: Sequence[str], model: Value) -> Value:
    pattern, groups = _compile(source, _flags(words))
    found, once = _matches(text, pattern, words), "once" in words

    def row(texts: list[str]) -> Value:
        return several(model, texts, (min(len(texts), 1), len(texts)))

    if name in ("start", "end"):
        return positions_row([m.start() if name == "start" else m.end() - 1 for m in found])
    if name == "names":
        return _names(pattern, found)
    if name == "split":
        cuts = [0, *(edge for match in found for edge in match.span()), len(text)]
        return row([text[a:b] for a, b in zip(cuts[::2], cuts[1::2], strict=True)])
    if name == "match":
        texts = [match[0] for match in found]
        return map_text(model, lambda _: "".join(texts)) if once else row(texts)
    if name == "tokens":
        each = [row([match[group] or "" for group in groups or (0,)]) for match in found]
    else:
        spans = [[match.span(group) for group in groups or (0,)] for match in found]
        each = [np.array(span, dtype=float) + np.array([1, 0]) for span in spans]
    if once:
        nothing = row([]) if name == "tokens" else EMPTY
        return each[0] if each else nothing
    return cell_row(each) if each else Cell()


@builtin(strings=True)
def regexp(text: Value, pattern: Value, *options: Value, nargout: int = 1) -> tuple[Value, ...]:
    """Where and what a regular expression matches."""
    words = [one_of("regexp", option, *_OUTPUTS, *_MODES) for option in options]
    chosen = [word for word in words if word in _OUTPUTS]
    names = (chosen + [name for name in _OUTPUTS if name not in chosen])[:nargout]
    pairs, shape = aligned("regexp", [text, pattern])
    model = StringArray([""], (1, 1)) if isinstance(text, StringArray) else ""
    results = [[_output(name, a, b, words, model) for a, b in pairs] for name in names]
    if is_text(text) and is_text(pattern):
        return tuple(result[0] for result in results)
    if isinstance(text, StringArray) and "once" in words and names == ["match"]:
        return (StringArray([as_text(item) for item in results[0]], shape),)
    return tuple(cell_of(result, shape) for result in results)


@builtin(strings=True)
def regexpi(text: Value, pattern: Value, *options: Value, nargout: int = 1) -> tuple[Value, ...]:
    """Like regexp, in any case."""
    return regexp(text, pattern, "ignorecase", *options, nargout=nargout)


def _expand(replacement: str, match: re.Match[str], groups: tuple[int, ...]) -> str:
    def value(reference: re.Match[str]) -> str:
        number, name, command = reference.groups()
        if command:
            raise NotSupportedError("regexprep: a ${command} in the replacement is not supported.")
        if number and int(number) <= len(groups):
            return match[(0, *groups)[int(number)]] or ""
        if name:
            return match[name] or ""
        return "" if number else unescape(reference[0])[-1]

    return _REFERENCE.sub(value, replacement)


def _replacer(
    source: str, replacement: str, words: list[str], only: int | None
) -> Callable[[str], str]:
    pattern, groups = _compile(source, _flags(words))

    def change(text: str) -> str:
        found = _matches(text, pattern, words)
        pieces, end = [], 0
        for match in found if only is None else found[only - 1 : only]:
            pieces += [text[end : match.start()], _expand(replacement, match, groups)]
            end = match.end()
        return "".join(pieces) + text[end:]

    return change


@builtin(strings=True)
def regexprep(text: Value, pattern: Value, replacement: Value, *options: Value) -> Value:
    """With the matches of each pattern replaced in turn."""
    words = [one_of("regexprep", option, *_MODES) for option in options if is_text(option)]
    only = next((as_int(option) for option in options if not is_text(option)), None)
    sources, replacements = texts_and_shape(pattern)[0], texts_and_shape(replacement)[0]
    if len(replacements) not in (1, len(sources)):
        raise MatlabError("regexprep takes one replacement, or one for each pattern.")
    for source, new in zip(sources, replacements * len(sources), strict=False):
        text = map_text(text, _replacer(source, new, words, only))
    return text


@builtin(strings=True)
def regexptranslate(operation: Value, text: Value) -> Value:
    """Literal text, or a wildcard, as a regular expression."""
    if one_of("regexptranslate", operation, "escape", "wildcard") == "escape":
        return map_text(text, lambda each: re.sub(r"[$.?\[\]^*+|(){}\\-]", r"\\\g<0>", each))
    table = str.maketrans({".": r"\.", "*": ".*", "?": "."})
    return map_text(text, lambda each: each.translate(table))
