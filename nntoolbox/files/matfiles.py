"""``load`` and ``save``."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from nntoolbox.files.included_data import data_set_variables
from nntoolbox.files.limits import FilePath, as_path, locate
from nntoolbox.files.mat import containers
from nntoolbox.files.mat.loading import FORMAT_VARIABLE, load_variables, select_names
from nntoolbox.files.mat.unsupported import Unsupported
from nntoolbox.messages import NotSupportedError
from nntoolbox.values import Cell, Struct, StructArray
from nntoolbox.values.networks import is_network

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
    if holds_text(file, flags):
        from nntoolbox.files.text.matrix_readers import load_text

        return load_text(file)
    return load_variables(file, patterns)


def holds_text(file: Path, flags: Collection[str]) -> bool:
    """Whether `load` takes this file for a matrix in text, and not for a MAT-file."""
    is_mat = "-mat" in flags or file.suffix.lower() == ".mat" or containers.container_type(file)
    return "-ascii" in flags or not is_mat


def variable_names(path: FilePath) -> list[str]:
    """The names of a MAT-file's variables, without reading them."""
    with containers.opened(locate(path, (".mat",))) as container:
        return [name for name in container.names() if name != FORMAT_VARIABLE]


def save(path: FilePath, /, *more: Any, **variables: Any) -> None:
    """Write networks, records and other variables to a MAT-file that `load` reads back exactly.

    A variable that was loaded and has not changed is written as MATLAB wrote it. MATLAB reads any
    other network as a plain structure. A failed save leaves the old file as it was.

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
    flags, values = save_arguments(more, variables)
    if "-ascii" in flags:
        from nntoolbox.files.text.matrix_readers import write_ascii

        write_ascii(path, values.values(), "-double" in flags, "-tabs" in flags, "-append" in flags)
        return
    from nntoolbox.files.mat.saving import save_variables

    save_variables(path if path.suffix else Path(f"{path}.mat"), values, "-append" in flags)


def save_arguments(more: Sequence[Any], named: dict[str, Any]) -> tuple[set[str], dict[str, Any]]:
    """The flags and the variables among the arguments of `save`."""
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


def networks_in(variables: Struct) -> dict[str, Any]:
    """Every network among the variables, usable or not, by its place: ``results.Network``."""

    return {
        place: value
        for name in variables
        for place, value in places(variables[name], name)
        if (value.kind == "network" if isinstance(value, Unsupported) else is_network(value))
    }


def places(value: object, place: str) -> Iterator[tuple[str, Any]]:
    """The value and all that it holds, each with the way to it as MATLAB writes it."""
    yield place, value
    if isinstance(value, Struct | dict):
        for name in value:
            yield from places(value[name], f"{place}.{name}")
    elif isinstance(value, Cell | StructArray | list | tuple):
        left, right = "()" if isinstance(value, StructArray) else "{}"
        for number, item in enumerate(value, 1):
            yield from places(item, f"{place}{left}{number}{right}")
