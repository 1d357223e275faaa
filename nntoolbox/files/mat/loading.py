"""Reading the variables of a MAT-file, with the notes that `save` has put beside them."""

import json
import re
from collections.abc import Callable, Iterable, Sequence
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any

from nntoolbox.files import limits
from nntoolbox.files.mat import containers
from nntoolbox.files.mat.unsupported import Unsupported
from nntoolbox.messages import NotSupportedError, did_you_mean, warn
from nntoolbox.session import current_session
from nntoolbox.values import Struct

FORMAT_VERSION = 2
FORMAT_VARIABLE = "nntoolboxFormat"

Convert = Callable[[Any], Any]


def load_variables(
    file: Path, patterns: Sequence[str], for_script: Convert | None = None
) -> Struct:
    """The variables that match. `for_script` makes a script's objects of their stand-ins."""
    variables, faults = {}, []
    with containers.opened(file) as container:
        notes = notes_of(container)
        available = [name for name in container.names() if name != FORMAT_VARIABLE]
        for name in select_names(available, patterns):
            try:
                variables[name] = _read(container, name, notes.get(name, {}), for_script)
            except (limits.LimitError, ImportError, MemoryError):  # not the file's fault
                raise
            except Exception as error:  # the libraries fail in many ways; keep the other variables
                faults.append(f"{name} in {file} is damaged or unreadable ({error}).")
                variables[name] = Unsupported("variable", faults[-1])
        for name in variables:
            origin = (file.resolve(), name in container.with_objects)
            current_session().loaded_variables[name] = origin
    if faults and len(faults) == len(available):
        raise ValueError(faults[0])
    for fault in faults:
        warn(f"load: {fault}")
    for name in patterns:
        if name.isidentifier() and name not in available and "-regexp" not in patterns:
            warn(f"load: {file} has no variable {name!r}.{did_you_mean(name, available)}")
    return Struct(variables)


def _read(
    container: containers.Container,
    name: str,
    notes: dict[str, str],
    for_script: Convert | None = None,
) -> Any:
    from nntoolbox.files.mat.to_python import VariableReader  # text files need none of the toolbox

    return VariableReader(container, name, notes, for_script).read()


def notes_of(container: containers.Container) -> dict[str, dict[str, str]]:
    """The steps that restore Python's types, by variable and place."""
    if FORMAT_VARIABLE not in container.names():
        return {}
    try:
        description = _read(container, FORMAT_VARIABLE, {})
        if description.version <= FORMAT_VERSION:
            return {name: dict(notes) for name, notes in json.loads(description.types).items()}
    except ImportError:
        raise
    except Exception:
        raise ValueError(f"{container.path} is damaged: {FORMAT_VARIABLE} is unreadable.") from None
    raise NotSupportedError(
        f"{container.path} has format {description.version:g}, and this nntoolbox reads up to "
        f"{FORMAT_VERSION}. Install a newer nntoolbox to open it."
    )


def select_names(available: Iterable[str], patterns: Sequence[str]) -> list[str]:
    """The names that match any pattern; those after ``-regexp`` are regular expressions."""
    if "-regexp" in patterns:
        cut = patterns.index("-regexp")
    else:
        cut = len(patterns)
    return [
        name
        for name in available
        if not patterns
        or any(fnmatchcase(name, pattern) for pattern in patterns[:cut])
        or any(re.search(pattern, name) for pattern in patterns[cut + 1 :])
    ]
