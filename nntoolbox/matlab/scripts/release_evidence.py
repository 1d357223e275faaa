"""What a data file shows of the MATLAB that its script was written for."""

import re
import warnings
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from nntoolbox.matlab.scripts.live_scripts import read_live_script
from nntoolbox.messages import NotSupportedError
from nntoolbox.release_names import newest_in, release_name
from nntoolbox.translate.release_choice.decision import Evidence, Kind
from nntoolbox.values import Cell, Struct
from nntoolbox.values.networks import is_network

LARGEST_SEARCHED = 20_000_000  # bytes; a larger file is judged by its date alone
_MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")
# MATLAB names its platform in capitals. SciPy, Octave and nntoolbox write other headers, whose
# dates say nothing about a MATLAB.
_HEADER = re.compile(
    rf"MATLAB .*Platform: [A-Z0-9]+, Created on: \w+ ({'|'.join(_MONTHS)}) +\d+ [\d:]+ (\d{{4}})"
)


def evidence_in_file(path: Path) -> list[Evidence]:
    """The networks in a MAT-file, or else its date; and the format of a workbook."""
    if path.suffix.lower() == ".xlsx":
        return [Evidence(Kind.NEEDS, "6", f"it reads {path.name}")]
    try:
        with path.open("rb") as file:
            header = file.read(116).decode("latin-1")
    except OSError:  # reading it will say what is wrong
        return []
    if not header.startswith("MATLAB"):
        return []
    # A network names its release, where a late date may come from an old MATLAB still in use.
    if releases := set(_releases_of_networks(path)):
        reason = f"{path.name} holds a network of that release"
        return [Evidence(Kind.SAVED, release, reason) for release in sorted(releases - {"4"})]
    if date := _HEADER.match(header):
        release = newest_in(int(date[2]), _MONTHS.index(date[1]) + 1)
        if release != "4":
            return [Evidence(Kind.DATED, release, f"MATLAB saved {path.name} in {date[2]}")]
    return []


def evidence_in_values(variables: Mapping[str, object]) -> list[Evidence]:
    """The networks among the variables that a script is given."""
    return [
        Evidence(Kind.SAVED, release, f"{name} holds a network of that release")
        for name, value in variables.items()
        for release in sorted(set(_releases_among([value])) - {"4"})
    ]


def evidence_in_live_script(path: Path) -> Evidence:
    """The MATLAB that saved a live script. There were none before R2016a."""
    matlab = read_live_script(path).matlab.partition(" ")[0]  # which "Update 3" may follow
    try:
        release = release_name(matlab, path.name)
    except (ValueError, NotSupportedError):
        return Evidence(Kind.SAVED, "modern", "it is a live script")
    return Evidence(Kind.SAVED, release, f"MATLAB {matlab} saved it")


def _releases_of_networks(path: Path) -> Iterator[str]:
    from nntoolbox.files.matfiles import load

    if path.stat().st_size > LARGEST_SEARCHED:
        return
    try:
        with warnings.catch_warnings(action="ignore"):
            variables = load(path)
    except (ValueError, OSError, NotImplementedError):  # the script's load will say what is wrong
        return
    yield from _releases_among([variables])


def _releases_among(values: Iterable[object]) -> Iterator[str]:
    from nntoolbox.toolbox.model.core import model_of

    for value in values:
        if is_network(value):
            yield model_of(value, "load").release.name
        elif isinstance(value, Struct):
            yield from _releases_among(vars(value).values())
        elif isinstance(value, Cell):
            yield from _releases_among(value)
