"""Reading and checking the arguments that users pass.

aliases.py            type aliases for what users may pass
matrices.py           data as float64 matrices
series.py             a matrix or a sequence, in the layout that the engine reads
numbers_and_names.py  single numbers, lists of names, and defaults
function_names.py     the name of a function, such as "tansig"
name_value.py         name-value pairs
call_forms.py         the optional arguments of `sim`, `train` and `adapt`
results.py            several outputs, by ``nargout``
"""

from nntoolbox.toolbox.arguments.matrices import (
    as_array,
    as_matrix,
    is_empty,
    require_finite,
    require_same_samples,
    require_same_size,
    size_text,
    split_rows,
)
from nntoolbox.toolbox.arguments.numbers_and_names import (
    as_fields,
    as_names,
    as_number,
    as_weight_shape,
    as_whole,
    as_whole_array,
    as_wholes,
    choose,
    or_default,
    padded,
    parse_options,
)
from nntoolbox.toolbox.arguments.results import Outputs, counted, outputs

__all__ = [
    "Outputs",
    "as_array",
    "as_fields",
    "as_matrix",
    "as_names",
    "as_number",
    "as_weight_shape",
    "as_whole",
    "as_whole_array",
    "as_wholes",
    "choose",
    "counted",
    "is_empty",
    "or_default",
    "outputs",
    "padded",
    "parse_options",
    "require_finite",
    "require_same_samples",
    "require_same_size",
    "size_text",
    "split_rows",
]
