"""Which MATLAB a script was written for, judged from its text and from the data that it reads."""

from collections.abc import Iterable
from enum import Enum, auto
from typing import NamedTuple

from nntoolbox.release_names import MATLABS

_OLDEST_FIRST = list(MATLABS)


class Kind(Enum):
    """What a piece of evidence says about its release."""

    NEEDS = auto()  # the script cannot run in an older one
    SAVED = auto()  # it saved a network that the script loads
    DATED = auto()  # it was the newest when MATLAB wrote a file that the script reads
    OBSOLETE = auto()  # the script makes a network in toolbox 4's way
    AGELESS = auto()  # the script makes a network in a way that every release has


class Evidence(NamedTuple):
    kind: Kind
    release: str
    reason: str  # such as "it uses mapminmax"


def choose_release(evidence: Iterable[Evidence]) -> tuple[str, str]:
    """The release that a script most likely ran in, and the reason to give to its user.

    Nearly all that runs in toolboxes 6 and 7 also runs today, and today is likelier. So a
    script's text never chooses those two, and only its data files can.
    """
    newest_first = sorted(evidence, key=lambda each: -_age(each))
    newest = {kind: next((e for e in newest_first if e.kind is kind), None) for kind in Kind}
    needs, saved, dated = newest[Kind.NEEDS], newest[Kind.SAVED], newest[Kind.DATED]
    if saved and _age(saved) == _age(newest_first[0]):
        return saved.release, saved.reason
    if needs:
        return "modern", needs.reason
    if dated:
        return dated.release, f"{dated.reason}. For MATLAB 7.0, add --release 4"
    if (ageless := newest[Kind.AGELESS]) and not newest[Kind.OBSOLETE]:
        return "modern", f"{ageless.reason}. For MATLAB 7.0, add --release 4"
    advice = "For another MATLAB, add its name, as in --release R2016a"
    return "4", f"it uses nothing that MATLAB 7.0 lacks. {advice}"


def _age(evidence: Evidence) -> int:
    return _OLDEST_FIRST.index(evidence.release)
