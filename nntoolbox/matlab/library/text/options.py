"""Trailing name-value pairs."""

from collections.abc import Collection, Sequence

from nntoolbox.matlab.core import MatlabError, Value, as_text, is_text, plain
from nntoolbox.messages import NotSupportedError


def full_word(given: str, known: Collection[str]) -> str | None:
    """The one known word that `given` spells or abbreviates, in any letter case."""
    words = [word for word in known if word.lower() == given.lower()]
    words = words or [word for word in known if word.lower().startswith(given.lower())]
    return words[0] if len(words) == 1 else None


def name_values(function: str, pairs: Sequence[Value], **defaults: Value) -> dict[str, Value]:
    """The defaults, updated from the pairs. As in MATLAB, any case and a unique start will do."""
    if len(pairs) % 2 or not all(map(is_text, pairs[::2])):
        raise MatlabError(f"{function}: options come in pairs, each a name and then its value.")
    chosen = dict(defaults)
    for given, value in zip(map(as_text, pairs[::2]), pairs[1::2], strict=True):
        if (name := full_word(given, defaults)) is None:
            known = f" It takes {', '.join(defaults)}." if defaults else ""
            raise NotSupportedError(f"{function}: the option {given!r} is not supported.{known}")
        chosen[name] = as_text(value) if is_text(value) else plain(value)
    return chosen


def one_of(function: str, given: Value, *known: str) -> str:
    """The known word that was given, in any case. Any other is refused by name."""
    word = as_text(given)
    for candidate in known:
        if candidate.lower() == word.lower():
            return candidate
    raise NotSupportedError(f"{function}: {word!r} is not supported. It takes {', '.join(known)}.")
