"""The one parser of name-value pairs, such as ``'Sheet', 2``, for the toolbox and for scripts."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import TypeVar

from nntoolbox.messages import NotSupportedError, did_you_mean

Argument = TypeVar("Argument")


def in_any_case(name: str, known: Iterable[str]) -> str | None:
    """The one of `known` that differs from `name` in letter case at most."""
    lowered = name.lower()
    return next((candidate for candidate in known if candidate.lower() == lowered), None)


def full_name(given: str, known: Collection[str], may_shorten: bool = False) -> str | None:
    """The known name that `given` spells in any letter case, or None.

    With `may_shorten`, the start of a name is enough if no other name starts in the same way.
    """
    name = in_any_case(given, known)
    if name is not None or not (may_shorten and given):
        return name
    longer = [each for each in known if each.lower().startswith(given.lower())]
    return longer[0] if len(longer) == 1 else None


def split_at_name(
    arguments: Sequence[Argument], known: Collection[str]
) -> tuple[Sequence[Argument], Sequence[Argument]]:
    """The arguments before the first known name, and the pairs that start with that name."""
    for place, argument in enumerate(arguments):
        if isinstance(argument, str) and in_any_case(argument, known):
            return arguments[:place], arguments[place:]
    return arguments, ()


def as_pairs(function: str, arguments: Sequence[Argument]) -> list[tuple[str, Argument]]:
    """Each name with the value after it, for a caller that accepts any name."""
    pairs = []
    for place in range(0, len(arguments), 2):
        name = arguments[place]
        if not isinstance(name, str):
            raise TypeError(
                f"{function}: options come in pairs, each a name in quotes and then its value."
            )
        if place + 1 == len(arguments):
            raise TypeError(f"{function}: the option {name!r} needs a value after it.")
        pairs.append((str(name), arguments[place + 1]))
    return pairs


def given_options(
    function: str,
    arguments: Sequence[Argument],
    known: Collection[str],
    keywords: Mapping[str, Argument] | None = None,
    *,
    may_shorten: bool = False,
    error: type[Exception] = ValueError,
    advice: str = "",
) -> dict[str, Argument]:
    """The options in the pairs and in Python's `keywords`, under their known names.

    Letter case does not matter, and of two values for one option the later counts. MATLAB's own
    functions accept the start of a name (`may_shorten`), and the toolbox's do not. An unknown name
    raises `error`, whose message ends with the `advice`, or else with the known names.

    >>> given_options("readmatrix", ["numhead", 2], ["NumHeaderLines", "Sheet"], may_shorten=True)
    {'NumHeaderLines': 2}
    """
    options = {}
    for given, value in (*as_pairs(function, arguments), *(keywords or {}).items()):
        name = full_name(given, known, may_shorten)
        if name is None:
            raise unknown_option(function, given, known, error, advice)
        options[name] = value
    return options


def unknown_option(
    function: str,
    given: str,
    known: Collection[str] = (),
    error: type[Exception] = NotSupportedError,
    advice: str = "",
) -> Exception:
    """The error for an unknown option. `NotSupportedError` says that MATLAB may have it."""
    if error is NotSupportedError:
        problem = f"the option {given!r} is not supported."
    else:
        problem = f"there is no option {given!r}."
    if known and not advice:
        advice = f"It takes {', '.join(filter(None, known))}."
    return error(f"{function}: {problem}{did_you_mean(given, known)} {advice}".rstrip())
