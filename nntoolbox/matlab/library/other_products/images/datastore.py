"""imageDatastore: a list of image files with their labels."""

from pathlib import Path

import numpy as np

from nntoolbox.matlab.core import (
    EMPTY,
    MatlabError,
    MatlabObject,
    Value,
    as_double,
    as_int,
    as_scalar,
    as_texts,
    builtin,
    call,
    describe,
    is_empty,
    is_text,
    is_true,
    plain,
)
from nntoolbox.matlab.core.indexing import index
from nntoolbox.matlab.library.io.folders import listing
from nntoolbox.matlab.library.io.paths import IMAGE_SUFFIXES
from nntoolbox.matlab.library.options import name_values, one_of
from nntoolbox.matlab.library.tables.categorical import categorical, countcats
from nntoolbox.matlab.library.tables.table import Table
from nntoolbox.matlab.library.text.kinds import cell_column
from nntoolbox.values import Cell, Struct


class Datastore(MatlabObject):
    """Files, their labels, and how many have been read. It is a handle, as in MATLAB."""

    class_name = "matlab.io.datastore.ImageDatastore"

    def __init__(self, files: Cell, labels: Value, reader: Value) -> None:
        self.properties = {"Files": files, "Labels": labels, "ReadFcn": reader}
        self.done = 0

    def field(self, name: str) -> Value:
        return self.properties[name] if name in self.properties else super().field(name)

    def with_field(self, name: str, value: Value) -> Value:
        self.properties[one_of("imageDatastore", name, *self.properties)] = value
        return self


def _checked(value: Value) -> Datastore:
    if not isinstance(value, Datastore):
        raise MatlabError(f"Expected an imageDatastore, but got {describe(value)}.")
    return value


def _files_in(location: str, suffixes: list[str], nested: bool) -> list[Path]:
    paths = [folder / name for folder, name in listing(location) if name not in (".", "..")]
    below = [file for path in paths if nested and path.is_dir() for file in path.rglob("*")]
    found = (path.absolute() for path in (*paths, *below) if path.suffix.lower() in suffixes)
    return sorted(found, key=lambda path: path.parts)


@builtin
def imageDatastore(locations: Value, *pairs: Value) -> Datastore:
    """The images in some folders, perhaps labelled with their folders' names."""
    options = name_values(
        "imageDatastore",
        pairs,
        IncludeSubfolders=False,
        FileExtensions=Cell(IMAGE_SUFFIXES),
        LabelSource="none",
        Labels=EMPTY,
        ReadFcn="imread",
    )
    suffixes = [suffix.lower() for suffix in as_texts(options["FileExtensions"])]
    nested = is_true(options["IncludeSubfolders"])
    files = [file for each in as_texts(locations) for file in _files_in(each, suffixes, nested)]
    if not files:
        raise MatlabError(
            f"imageDatastore: there are no images in {', '.join(as_texts(locations))}."
        )
    labels = options["Labels"]
    if one_of("imageDatastore", options["LabelSource"], "none", "foldernames") == "foldernames":
        labels = categorical(cell_column([file.parent.name for file in files]))
    return Datastore(cell_column(list(map(str, files))), labels, options["ReadFcn"])


@builtin
def readimage(store: Value, number: Value) -> tuple[Value, Struct]:
    """One image, and its file and label."""
    file, labels = _checked(store).field("Files")[as_int(number)], store.field("Labels")
    label = labels if is_empty(labels) else index(labels, [float(number)])
    return call(store.field("ReadFcn"), file), Struct(Filename=file, Label=label)


@builtin
def readall(store: Value) -> Cell:
    """Every image."""
    count = len(_checked(store).field("Files"))
    return cell_column([plain(readimage(store, k + 1.0)[0]) for k in range(count)])


@builtin
def hasdata(store: Value) -> bool:
    """Whether any image is yet to be read."""
    return _checked(store).done < len(store.field("Files"))


@builtin
def read(store: Value) -> tuple[Value, Struct]:
    """The next image."""
    if not hasdata(store):
        raise MatlabError("read: every image has been read.")
    store.done += 1
    return readimage(store, float(store.done))


@builtin
def countEachLabel(store: Value) -> Table:
    """How many images have each label."""
    labels = categorical(_checked(store).field("Labels"))
    each = labels.with_codes(np.arange(1.0, len(labels.categories) + 1)[:, None])
    return Table(["Label", "Count"], [each, plain(countcats(labels, 1.0))])


@builtin
def subset(store: Value, chosen: Value) -> Datastore:
    """A datastore of some of the images."""
    files, labels, reader = _checked(store).properties.values()
    labels = labels if is_empty(labels) else index(labels, [chosen, ":"])
    return Datastore(index(files, [chosen, ":"]), labels, reader)


@builtin
def splitEachLabel(store: Value, *more: Value) -> tuple[Datastore, ...]:
    """Datastores with these shares, or numbers, of each label's images; and one with the rest."""
    shuffles = [one_of("splitEachLabel", x, "randomized", "randomize") for x in more if is_text(x)]
    amounts = np.cumsum([as_scalar(each) for each in more if not is_text(each)])
    codes = as_double(categorical(_checked(store).field("Labels"))).ravel()
    parts = np.zeros(len(codes))
    for code in np.unique(codes):
        places = np.flatnonzero(codes == code)
        if shuffles:
            places = places[as_double(call("randperm", len(places))).ravel().astype(int) - 1]
        ends = np.floor(amounts * len(places) + 0.5) if amounts[0] < 1 else amounts
        parts[places] = np.searchsorted(ends, np.arange(len(places)), side="right")
    return tuple(subset(store, (parts == k)[:, None]) for k in range(len(amounts) + 1))
