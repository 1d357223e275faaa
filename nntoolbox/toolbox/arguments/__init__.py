"""Users' arguments as matrices, numbers and names, and results by MATLAB's ``nargout``."""

from nntoolbox.toolbox.arguments.data import (
    as_array,
    as_matrix,
    is_empty,
    require_finite,
    require_same_samples,
    require_same_size,
    size_text,
    split_rows,
)
from nntoolbox.toolbox.arguments.options import (
    as_fields,
    as_names,
    as_number,
    as_whole,
    as_whole_array,
    as_wholes,
    choose,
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
    "as_whole",
    "as_whole_array",
    "as_wholes",
    "choose",
    "counted",
    "is_empty",
    "outputs",
    "parse_options",
    "require_finite",
    "require_same_samples",
    "require_same_size",
    "size_text",
    "split_rows",
]
