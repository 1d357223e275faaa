"""The class-based objects that networks consist of, read without mat-io.

A variable holds only the number of such an object. The properties of all objects are in one cell at
the end of the file. Its first entry is an index, and its last has each class's default values.
MathWorks does not document this layout; the mat-io project describes it.
"""

from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

# The one property that matters of each class. The others of version 9's network are those of an
# empty network, and those of toolbox 7's parameters are their documentation.
ESSENCES = {"network": "any", "nnetParam": "values", "nnetSetting": "values"}

_FIRST_VALUE = 2  # after the index and an empty entry
_NAMES_START = 40
_STORED_IN_CELL = 1


def property_of(cell: NDArray[np.object_], reference: NDArray[np.uint32], name: str) -> Any:
    """A property of the one object that `reference` stands for, as SciPy has read it."""
    *_, rows, columns, number, _ = reference.ravel().tolist()
    if (reference.size, rows, columns) != (6, 1, 1):
        raise ValueError("it is an array of objects")
    index = cell[0].tobytes()
    _, count, *starts = np.frombuffer(index, "<u4", 7).tolist()
    names = index[_NAMES_START : starts[0]].decode().split("\0")[:count]
    custom, objects, ordinary = (
        np.frombuffer(index[start:end], "<u4").tolist() for start, end in pairwise(starts[1:])
    )
    class_number, _, _, custom_record, record, _ = objects[6 * number : 6 * number + 6]
    # A class with a method of its own for saving has its records in a separate list.
    if custom_record:
        properties = _record(custom, custom_record)
    else:
        properties = _record(ordinary, record)
    for name_number, storage, place in properties:
        if names[name_number - 1] == name and storage == _STORED_IN_CELL:
            return cell[_FIRST_VALUE + place]
    return cell[-1].ravel()[class_number][name].item()


def _record(words: list[int], number: int) -> list[list[int]]:
    """Each record is a count and three words for each property, padded to an even length."""
    at = 0
    for _ in range(number):
        at += 1 + 3 * words[at]
        at += at % 2
    return np.reshape(words[at + 1 : at + 1 + 3 * words[at]], (-1, 3)).tolist()
