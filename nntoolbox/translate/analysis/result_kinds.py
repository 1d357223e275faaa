"""What is proved about the result of one of MATLAB's functions, whatever its arguments hold."""

from nntoolbox.translate.analysis.kinds import (
    ARRAY,
    BOX,
    CALLABLE,
    DATA,
    FLOAT,
    FOREIGN,
    NETWORK,
    RICH,
    TRUTH,
    UNKNOWN,
    Kind,
)
from nntoolbox.translate.analysis.known_functions import names

HANDLE = Kind(BOX, CALLABLE)
RICH_NUMBER = FLOAT.as_object(RICH)
RECORD = Kind(BOX, DATA, is_one_structure=True)
_ANY_DATA = Kind(RICH, DATA)

_COUNTS = names("numel length ndims nnz height width exist cputime")
_MEASURES = names("norm det trace rank mean2")
_NUMBERS_WITHOUT_ARGUMENTS = names("rand randn eps realmax realmin")
_TRUTHS = names(
    """isempty isequal ischar iscell isstruct isnumeric islogical isa isscalar isvector isreal
    isrow iscolumn iscellstr feof"""
)
# These give numbers, one for each element.
_NUMERIC = names(
    """abs sqrt exp log log2 log10 sin cos tan asin acos atan atan2 sinh cosh tanh sind cosd tand
    floor ceil round fix mod rem sign double power factorial"""
)
_ELEMENTWISE = _NUMERIC | {"isnan"}
_REDUCTIONS = names("sum prod mean median std var any all")
_ROWS = names("linspace randperm")
# These give what they are given in another arrangement, be it a handle, a network or a map.
_REARRANGE = names("horzcat vertcat repmat reshape")
_GIVE_DATA = names(
    """rand randn randi rands size find sort cumsum diff inv pinv diag unique minmax max min
    num2str sprintf tansig logsig purelin mse sse mae sumsqr readmatrix dlmread confusionmat"""
)
_GIVE_HANDLES = names("str2func inline")


def result_kind(name: str, gives: str, arguments: list[Kind]) -> Kind:
    """The kind of a function's first output."""
    if gives == NETWORK:
        return Kind(FOREIGN, NETWORK)
    if name in _REARRANGE:
        sources = arguments if name.endswith("cat") else arguments[:1]
        return ARRAY if any(kind.is_data for kind in sources) else Kind(BOX)
    if gives:
        return ARRAY._replace(is_vector=name in _ROWS)
    if name in _TRUTHS:
        return TRUTH.as_object(RICH)
    if name in _COUNTS or (not arguments and name in _NUMBERS_WITHOUT_ARGUMENTS):
        return RICH_NUMBER
    if name in _MEASURES:
        return _ANY_DATA._replace(is_scalar=True)
    if name in _GIVE_HANDLES:
        return HANDLE
    if name == "load":
        return _ANY_DATA._replace(is_one_structure=True)
    if name not in _GIVE_DATA | _ELEMENTWISE | _REDUCTIONS:
        return UNKNOWN
    if not arguments or any(kind.may_be_list for kind in arguments):
        return _ANY_DATA
    return _from_arguments(name, arguments)


def _from_arguments(name: str, arguments: list[Kind]) -> Kind:
    first, *others = arguments
    are_scalars = all(kind.is_scalar for kind in arguments)
    if name == "size" and len(others) == 1 and others[0].is_scalar:
        return RICH_NUMBER
    if name in _ELEMENTWISE:
        keeps_shape = all(kind.is_scalar for kind in others)
        return _ANY_DATA._replace(
            is_scalar=are_scalars,
            is_numeric=name in _NUMERIC,
            is_vector=keeps_shape and first.is_vector,
            is_filled=keeps_shape and first.is_filled,
        )
    if name in _REDUCTIONS and not others:
        return _ANY_DATA._replace(is_scalar=first.is_scalar or first.is_vector)
    if name in ("max", "min"):  # of an empty vector, these are empty
        is_one_vector = not others and first.is_vector and first.is_filled
        return _ANY_DATA._replace(is_scalar=are_scalars or is_one_vector)
    if name == "randi" and not others:
        return RICH_NUMBER
    return _ANY_DATA


def later_outputs(name: str, first: Kind) -> Kind:
    """The kind of every output of a library function that is asked for several."""
    if name == "size":
        return RICH_NUMBER
    if name in ("max", "min"):
        return _ANY_DATA._replace(is_scalar=first.is_scalar)
    return Kind(max(first.form, RICH), DATA) if first.is_data else UNKNOWN
