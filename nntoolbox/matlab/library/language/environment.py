"""Questions about MATLAB itself, and about hardware that a script can do without."""

import re

from nntoolbox.matlab.core import EMPTY, Value, as_text, builtin, command
from nntoolbox.matlab.library.language.console import skipped
from nntoolbox.messages import NotSupportedError
from nntoolbox.toolbox.releases import current_release

# The MATLAB and the toolbox that each release stands for: one whose numbers confirm it.
_VERSIONS = {
    "4": {"matlab": "7.0", "nnet": "4.0", "-release": "14"},
    "6": {"matlab": "7.9", "nnet": "6.0.3", "-release": "2009b"},
    "7": {"matlab": "7.11", "nnet": "7.0", "-release": "2010b"},
    "modern": {"matlab": "8.0", "nnet": "8.0", "-release": "2012b"},
}


@builtin
def version(option: Value = "") -> Value:
    """The version of the MATLAB that the run follows."""
    versions = _VERSIONS[current_release().name]
    return versions["-release"] if as_text(option) == "-release" else versions["matlab"]


@builtin
def verLessThan(product: Value, wanted: Value) -> Value:
    """Whether the MATLAB or the toolbox that the run follows is older than a version."""
    own = _VERSIONS[current_release().name].get(as_text(product).lower())
    if own is None:
        raise NotSupportedError("verLessThan knows only 'matlab' and 'nnet'.")
    numbers = ([*map(int, re.findall("[0-9]+", text)), 0, 0][:3] for text in (own, as_text(wanted)))
    return next(numbers) < next(numbers)


@builtin
def usejava(feature: Value) -> Value:
    """There is no Java."""
    return False


@builtin
def gpuArray(value: Value) -> Value:
    """The value itself: everything runs on the processor."""
    return value


@command
def parpool(*arguments: Value) -> Value:
    """Say that workers would have been started. ``parfor`` runs as ``for``."""
    skipped("parpool", "start parallel workers")
    return EMPTY


matlabpool = command(parpool)


@builtin
def gcp(*arguments: Value) -> Value:
    """There is no pool of workers."""
    return EMPTY


@command
def feature(*arguments: Value) -> None:
    """Say that one of MATLAB's internal settings would have been changed."""
    skipped("feature", "change a setting of MATLAB")


@command
def sound(*arguments: Value) -> None:
    """Say that a sound would have been played."""
    skipped("sound", "play a sound")


soundsc = command(sound)
