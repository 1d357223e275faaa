"""MATLAB's values and operators, and the helpers that library functions are written with.

A value has two forms. Library functions take *plain values*, such as NumPy arrays. A script's
variables hold the same values inside an `Array`, which gives them MATLAB's indexing and operators.

plain values      plain_values, objects, conversion
operations        operators, linear_systems, ranges, concatenation, indexing, assignment,
                  nested_assignment
variables         array, scalars, network_views, accessors, subscripts, python_protocols
speed in loops    fast_paths, copy_on_write
calls             decorators, registry, library_calls, feval, nargout
printing          display, number_format, ratios
errors and state  errors, other_products, session
"""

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
from nntoolbox.matlab.core.decorators import builtin, command
from nntoolbox.matlab.core.errors import MatlabError
from nntoolbox.matlab.core.feval import call
from nntoolbox.matlab.core.objects import FunctionHandle, MatlabObject, StringArray, Value
from nntoolbox.matlab.core.plain_values import (
    DTYPES,
    EMPTY,
    class_of,
    count_of,
    is_empty,
    plain,
    shape_of,
    size_text,
)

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
