"""Writing a MAT-file without losing what MATLAB saved.

Only MATLAB can write its objects, such as a network that its ``sim`` takes. So a variable that was
loaded and has not changed is copied byte for byte. Before any other object is overwritten, the old
file is copied.
"""

import filecmp
import json
import shutil
import warnings
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Any

from nntoolbox.files.atomic import is_stream, replacing
from nntoolbox.files.limits import locate
from nntoolbox.files.mat import containers, elements, encoding
from nntoolbox.files.mat.elements import Element
from nntoolbox.files.mat.from_python import VariableWriter, check_name
from nntoolbox.files.mat.loading import (
    FORMAT_VARIABLE,
    FORMAT_VERSION,
    Convert,
    load_variables,
    notes_of,
)
from nntoolbox.files.mat.python_types import Notes
from nntoolbox.messages import NotSupportedError, notice
from nntoolbox.session import current_session
from nntoolbox.values import Struct

_OBJECT_DATA = ""  # the name of the element with the properties of all class-based objects


@dataclass(frozen=True)
class _Encoded:
    """One variable, ready to be written."""

    matrix: bytes
    notes: Notes
    unread: list[str]  # why parts of it are mere stand-ins


@dataclass(frozen=True)
class Conversion:
    """The functions that convert a script's values to a MAT-file's, and back."""

    to_stored: Convert | None = None
    from_stored: Convert | None = None

    def encoded(self, name: str, value: object) -> _Encoded:
        writer = VariableWriter(name, self.to_stored)
        return _Encoded(encoding.encoded(writer.prepared(value), name), writer.notes, writer.unread)

    def reloaded(self, file: Path, names: list[str]) -> dict[str, _Encoded]:
        """These variables as they would be saved if the caller had just loaded them."""
        loaded = load_variables(file, names, self.from_stored)
        values = self.from_stored(loaded) if self.from_stored else loaded
        return {name: self.encoded(name, values[name]) for name in values}


_AS_THEY_ARE = Conversion()


def save_variables(
    file: Path, values: Mapping[str, Any], append: bool, conversion: Conversion = _AS_THEY_ARE
) -> None:
    """Write these variables whole, or fail and leave the file as it was."""
    for name in values:
        check_name(name)
        if name == FORMAT_VARIABLE:
            raise ValueError(f"save: the name {name} is taken by the file's format.")
    new = {name: conversion.encoded(name, value) for name, value in values.items()}
    replaces = file.is_file() and not is_stream(file)
    stored, notes = _existing(file) if append and replaces else ({}, {})
    for name in new:
        stored.pop(name, None)
    for source, names in _sources(file, new).items():
        _copy_unchanged(
            source, file, {name: new[name] for name in names}, conversion, stored, notes
        )
    lost = _objects_lost(file, stored) if replaces else []
    budget = elements.Budget(f"save: {file}")
    for name in [name for name in new if name not in stored]:
        variable = new.pop(name)
        if variable.unread and not lost:
            raise NotSupportedError(
                f"save: {name} cannot be saved whole, so {file} is left as it was. Name the other "
                f"variables to save them. {variable.unread[0]}"
            )
        elements.inspect(variable.matrix, "<", budget)  # never write what load would refuse
        stored[name], notes[name] = elements.compressed(name, variable.matrix), variable.notes
    stored[FORMAT_VARIABLE] = _format_variable(notes)
    order = dict.fromkeys([*(name for name in stored if append), *values, *stored])
    with replacing(file) as scratch, scratch.open("wb") as stream:
        stream.writelines(elements.joined(encoding.HEADER, [stored[name] for name in order]))
        if lost:
            notice(
                f"Only MATLAB can write its objects, and {file.name} held some ({', '.join(lost)})."
                f" The file as it was is kept as {_kept_copy(file)}."
            )


def _format_variable(notes: dict[str, Notes]) -> Element:
    types = json.dumps({name: steps for name, steps in notes.items() if steps})
    description = _AS_THEY_ARE.encoded(
        FORMAT_VARIABLE, Struct(version=float(FORMAT_VERSION), types=types)
    )
    return elements.compressed(FORMAT_VARIABLE, description.matrix)


def _existing(file: Path) -> tuple[dict[str, Element], dict[str, Notes]]:
    """The file's variables as they are stored, and their notes."""
    if containers.container_type(locate(file)) is containers.Ordinary:
        container = containers.Ordinary(file)
        if container.order == "<":
            return dict(container.elements), notes_of(container)
    raise NotSupportedError(
        f"save: appending to {file} is not supported, as it is no MAT-file of version 5 to 7. "
        "Save to a new file."
    )


def _sources(file: Path, names: Mapping[str, object]) -> dict[Path, list[str]]:
    """The files from which these variables were loaded, beginning with the one being saved."""
    target = file.resolve()
    sources: dict[Path, list[str]] = {target: []}
    for name, (source, has_objects) in current_session().loaded_variables.items():
        if name in names and (has_objects or source == target):
            sources.setdefault(source, []).append(name)
    return {source: found for source, found in sources.items() if found}


def _copy_unchanged(
    source: Path,
    file: Path,
    new: Mapping[str, _Encoded],
    conversion: Conversion,
    stored: dict[str, Element],
    notes: dict[str, Notes],
) -> None:
    """Add to `stored` and `notes` those of the new variables that the source holds already."""
    try:
        with warnings.catch_warnings(action="ignore"):  # load has said all this before
            (old, old_notes), before = _existing(source), conversion.reloaded(source, list(new))
    except (OSError, ValueError, NotSupportedError):  # it has gone, or has another version
        return
    # The objects' data cannot be split or merged. It must not bring other variables to a new file.
    object_data = old.pop(_OBJECT_DATA, None)
    is_whole = source == file.resolve() or old.keys() - {FORMAT_VARIABLE} <= new.keys()
    takes_object_data = is_whole and stored.get(_OBJECT_DATA, object_data) == object_data
    for name in before:
        if before[name] != new[name]:
            continue
        if object_data and elements.classes_in(old[name], "<") & elements.CLASS_BASED:
            if not takes_object_data:
                continue
            stored[_OBJECT_DATA] = object_data
        stored[name], notes[name] = old[name], old_notes.get(name, {})


def _objects_lost(file: Path, kept: Mapping[str, Element]) -> list[str]:
    """The variables in the old file that hold MATLAB's objects, and that are not kept."""
    try:
        kind = containers.container_type(file)
        container = containers.Ordinary(file) if kind is containers.Ordinary else None
    except ValueError:  # it is damaged, so MATLAB could not open it either
        return []
    if container is None:  # HDF5 stores the names of attributes as plain text
        has_objects = kind is containers.Hierarchical and b"_object_decode" in file.read_bytes()
        return ["version 7.3"] if has_objects else []
    return [
        name
        for name in container.names()
        if kept.get(name) != container.elements[name]
        and elements.classes_in(container.elements[name], container.order) & elements.OBJECTS
    ]


def _kept_copy(file: Path) -> Path:
    """Copy the file to a name that is still free, unless an equal copy is there already."""
    for number in count(1):
        ending = "original" if number == 1 else f"original-{number}"
        copy = file.with_stem(f"{file.stem}.{ending}")
        if not copy.exists():
            with replacing(copy) as scratch:
                shutil.copyfile(file, scratch)
        if filecmp.cmp(file, copy, shallow=False):
            break
    return copy
