"""MATLAB's values and operators, and the helpers that library functions are written with."""

from nntoolbox.matlab.core.calling import call
from nntoolbox.matlab.core.conversion import (
    as_array,
    as_double,
    as_grid,
    as_int,
    as_numbers,
    as_scalar,
    as_shape,
    as_text,
    as_texts,
    cast,
    describe,
    first_axis,
    is_text,
    is_true,
    like,
)
from nntoolbox.matlab.core.declaration import builtin, command
from nntoolbox.matlab.core.errors import MatlabError
from nntoolbox.matlab.core.forms import (
    DTYPES,
    EMPTY,
    class_of,
    count_of,
    is_empty,
    plain,
    shape_of,
    size_text,
)
from nntoolbox.matlab.core.objects import FunctionHandle, MatlabObject, StringArray, Value

__all__ = [
    "DTYPES",
    "EMPTY",
    "FunctionHandle",
    "MatlabError",
    "MatlabObject",
    "StringArray",
    "Value",
    "as_array",
    "as_double",
    "as_grid",
    "as_int",
    "as_numbers",
    "as_scalar",
    "as_shape",
    "as_text",
    "as_texts",
    "builtin",
    "call",
    "cast",
    "class_of",
    "command",
    "count_of",
    "describe",
    "first_axis",
    "is_empty",
    "is_text",
    "is_true",
    "like",
    "plain",
    "shape_of",
    "size_text",
]
