"""``load`` and ``save``."""

import io
import json
import re
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any

from nntoolbox.files import limits
from nntoolbox.files.atomic import replacing
from nntoolbox.files.included_data import data_set_variables
from nntoolbox.files.limits import FilePath, as_path, locate
from nntoolbox.files.mat import containers, elements
from nntoolbox.files.mat.unsupported import Unsupported
from nntoolbox.messages import NotSupportedError, did_you_mean, warn
from nntoolbox.values import Cell, Struct, StructArray

FORMAT_VERSION = 1
FORMAT_VARIABLE = "nntoolboxFormat"
_SAVE_FLAGS = ("-append", "-ascii", "-double", "-tabs")
_IGNORED_FLAGS = ("-mat", "-v4", "-v6", "-v7", "-v7.3", "-nocompression")


def load(path: FilePath, *names: str) -> Any:
    """Read the variables of a MAT-file, or the matrix in a text file.

    Parameters
    ----------
    path : path
        ``.mat`` may be left out.
    *names : str
        The variables to read, all by default. ``*`` stands for any text. MATLAB's ``"-regexp"``,
        ``"-mat"`` and ``"-ascii"`` are understood.

    Returns
    -------
    Struct or ndarray
        The variables, by key or attribute, with networks as networks and cells indexed from 1.
        A value that cannot be used here raises an error only when it is used.

    Examples
    --------
    >>> from nntoolbox import newff
    >>> save("work.mat", net=newff([[0, 1]], [3, 1]), note="first try")
    >>> saved = load("work")
    >>> saved.net.IW[1, 1].shape, saved["note"]
    ((3, 1), 'first try')
    """
    words = [path, *names]
    if not all(isinstance(name, str | Path) for name in names):
        raise TypeError("load: name each variable in quotes, as in load('work.mat', 'net').")
    flags = {word.lower() for word in map(str, words)} & {"-mat", "-ascii"}
    given = [word for word in words if str(word).lower() not in flags]
    if not given:
        raise TypeError("load: name a file, as in load('work.mat').")
    patterns = [str(word) for word in given[1:]]
    try:
        file = locate(given[0], (".mat",))
    except FileNotFoundError:
        if (shipped := data_set_variables(str(given[0]))) is None:
            raise
        return Struct({name: shipped[name] for name in select_names(shipped, patterns)})
    is_mat = "-mat" in flags or file.suffix.lower() == ".mat" or containers.container_type(file)
    if "-ascii" in flags or not is_mat:
        from nntoolbox.files.text import load_text

        return load_text(file)
    return _load_variables(file, patterns)


def _load_variables(file: Path, patterns: Sequence[str]) -> Struct:
    variables, faults = {}, []
    with containers.opened(file) as container:
        notes = _notes_of(container)
        available = [name for name in container.names() if name != FORMAT_VARIABLE]
        for name in select_names(available, patterns):
            try:
                variables[name] = _read(container, name, notes.get(name, {}))
            except limits.LimitError:
                raise
            except Exception as error:  # the libraries fail in many ways; keep the other variables
                faults.append(f"{name} in {file} is damaged or unreadable ({error}).")
                variables[name] = Unsupported("variable", faults[-1])
    if faults and len(faults) == len(available):
        raise ValueError(faults[0])
    for fault in faults:
        warn(f"load: {fault}")
    for name in patterns:
        if name.isidentifier() and name not in available and "-regexp" not in patterns:
            warn(f"load: {file} has no variable {name!r}.{did_you_mean(name, available)}")
    return Struct(variables)


def _read(container: containers.Container, name: str, notes: dict[str, str]) -> Any:
    from nntoolbox.files.mat.reading import VariableReader  # text files need none of the toolbox

    return VariableReader(container, name, notes).read()


def _notes_of(container: containers.Container) -> dict[str, dict[str, str]]:
    if FORMAT_VARIABLE not in container.names():
        return {}
    try:
        description = _read(container, FORMAT_VARIABLE, {})
        if description.version <= FORMAT_VERSION:
            return {name: dict(notes) for name, notes in json.loads(description.types).items()}
    except Exception:
        raise ValueError(f"{container.path} is damaged: {FORMAT_VARIABLE} is unreadable.") from None
    raise NotSupportedError(
        f"{container.path} has format {description.version:g}, and this nntoolbox reads up to "
        f"{FORMAT_VERSION}. Install a newer nntoolbox to open it."
    )


def variable_names(path: FilePath) -> list[str]:
    """The names of a MAT-file's variables, without reading them."""
    with containers.opened(locate(path, (".mat",))) as container:
        return [name for name in container.names() if name != FORMAT_VARIABLE]


def select_names(available: Iterable[str], patterns: Sequence[str]) -> list[str]:
    """The names that match any pattern; those after ``-regexp`` are regular expressions."""
    cut = patterns.index("-regexp") if "-regexp" in patterns else len(patterns)
    return [
        name
        for name in available
        if not patterns
        or any(fnmatchcase(name, pattern) for pattern in patterns[:cut])
        or any(re.search(pattern, name) for pattern in patterns[cut + 1 :])
    ]


def save(path: FilePath, /, *more: Any, **variables: Any) -> None:
    """Write networks, records and other variables to a MAT-file that `load` reads back exactly.

    MATLAB reads a network as a plain structure. A failed save leaves the old file as it was.

    Parameters
    ----------
    path : path
        ``.mat`` is added if there is no extension.
    *more
        Dicts or structures of variables, and MATLAB's flags: ``"-append"`` keeps the file's other
        variables; ``"-ascii"`` writes matrices as text, with ``"-double"`` and ``"-tabs"``.
    **variables

    Examples
    --------
    >>> save("work.mat", epochs=300, names=["tansig", "purelin"])
    >>> save("work.mat", "-append", goal=1e-5)
    >>> load("work.mat")
    epochs: 300
     names: ['tansig', 'purelin']
      goal: 1e-05
    """
    path = as_path(path)
    flags, values = _save_arguments(more, variables)
    if "-ascii" in flags:
        from nntoolbox.files.text import write_ascii

        write_ascii(path, values.values(), "-double" in flags, "-tabs" in flags, "-append" in flags)
        return
    file = path if path.suffix else Path(f"{path}.mat")
    kept, notes = _existing(file) if "-append" in flags and file.exists() else ({}, {})
    header, written = _packed(values, notes, file)
    with replacing(file) as scratch, scratch.open("wb") as stream:
        stream.writelines(elements.joined(header, [*{**kept, **written}.values()]))


def _save_arguments(more: Sequence[Any], named: dict[str, Any]) -> tuple[set[str], dict[str, Any]]:
    flags: set[str] = set()
    values: dict[str, Any] = {}
    for argument in more:
        if isinstance(argument, str) and argument.lower() in (*_SAVE_FLAGS, *_IGNORED_FLAGS):
            flags.add(argument.lower())
        elif isinstance(argument, str) and argument.startswith("-"):
            raise NotSupportedError(f"save: the flag {argument} is not supported.")
        elif type(argument) is Struct or isinstance(argument, Mapping):
            values.update(vars(argument) if isinstance(argument, Struct) else argument)
        else:
            name = argument if isinstance(argument, str) else "net"
            raise TypeError(f"save: give each variable a name: save(file, {name}={name}).")
    if not more and not named:
        raise TypeError("save: name what to save, as in save(file, net=net, tr=tr).")
    return flags, values | named


def _existing(file: Path) -> tuple[dict[str, elements.Element], dict[str, dict[str, str]]]:
    """The file's variables as they are stored, so that what MATLAB saved stays MATLAB's."""
    with containers.opened(locate(file)) as container:
        native = "<" if sys.byteorder == "little" else ">"
        if not isinstance(container, containers.Ordinary) or container.order != native:
            raise NotSupportedError(
                f"save: appending to a MAT-file of {file}'s version is not supported. "
                "Save to a new file."
            )
        return container.elements, _notes_of(container)


def _packed(
    values: dict[str, Any], notes: dict[str, dict[str, str]], file: Path
) -> tuple[bytes, dict[str, elements.Element]]:
    """A file's header, and each variable's element, with the format's own last."""
    from scipy.io import savemat

    from nntoolbox.files.mat.writing import VariableWriter, check_name

    prepared = {}
    for name, value in values.items():
        check_name(name)
        if name == FORMAT_VARIABLE:
            raise ValueError(f"save: the name {name} is taken by the file's format.")
        writer = VariableWriter(name)
        prepared[name] = writer.prepared(value)
        notes[name] = writer.notes
    types = json.dumps({name: steps for name, steps in notes.items() if steps})
    prepared[FORMAT_VARIABLE] = {"version": float(FORMAT_VERSION), "types": types}
    packed, budget = {}, elements.Budget(f"save: {file}")
    for name, value in prepared.items():
        alone = io.BytesIO()
        savemat(alone, {name: value}, long_field_names=True)
        matrix = alone.getbuffer()[elements.HEADER_BYTES :]
        elements.inspect(matrix, "=", budget)  # never write what load would refuse
        packed[name] = elements.compressed(name, matrix)
    return bytes(alone.getbuffer()[: elements.HEADER_BYTES]), packed


def networks_in(variables: Struct) -> dict[str, Any]:
    """Every network among the variables, usable or not, by its place: ``results.Network``."""
    from nntoolbox.toolbox.model.core import is_network

    return {
        place: value
        for name in variables
        for place, value in places(variables[name], name)
        if (value.kind == "network" if isinstance(value, Unsupported) else is_network(value))
    }


def places(value: Any, place: str) -> Iterator[tuple[str, Any]]:
    """The value and all that it holds, each with the way to it as MATLAB writes it."""
    yield place, value
    if isinstance(value, Struct | dict):
        for name in value:
            yield from places(value[name], f"{place}.{name}")
    elif isinstance(value, Cell | StructArray | list | tuple):
        left, right = "()" if isinstance(value, StructArray) else "{}"
        for number, item in enumerate(value, 1):
            yield from places(item, f"{place}{left}{number}{right}")
