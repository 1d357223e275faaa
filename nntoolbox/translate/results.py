"""What is known in advance about the result of one of MATLAB's functions."""

from nntoolbox.translate.kinds import (
    ARRAY,
    BOX,
    CALLABLE,
    DATA,
    FOREIGN,
    NETWORK,
    PARTITION,
    PYTHON_NUMBER,
    RICH,
    TRUTH,
    UNKNOWN,
    Kind,
)
from nntoolbox.translate.vocabulary import names

HANDLE = Kind(BOX, CALLABLE)
RICH_NUMBER = PYTHON_NUMBER._replace(form=RICH)
_SCALAR = Kind(RICH, DATA, is_scalar=True)

_COUNTS = names("numel length ndims nnz height width exist toc cputime")
_MEASURES = names("norm det trace rank mse sse mae sumsqr perform mean2")
_NUMBERS_WITHOUT_ARGUMENTS = names("rand randn eps realmax realmin")
_TRUTHS = names(
    """isempty isequal ischar iscell isstruct isnumeric islogical isa isscalar isvector isreal
    isrow iscolumn iscellstr feof"""
)
_ELEMENTWISE = names(
    """abs sqrt exp log log2 log10 sin cos tan asin acos atan atan2 sinh cosh tanh sind cosd tand
    floor ceil round fix mod rem sign double power factorial tansig logsig purelin isnan"""
)
_REDUCTIONS = names("sum prod mean median std var max min any all")
_ROWS = names("linspace randperm")
# These may hand back a function handle or a network that they were given.
_GIVE_ANYTHING = names("getfield feval deal eval evalin load importdata cat get containers")
_GIVE_HANDLES = names("str2func inline")


def result_kind(name: str, gives: str, arguments: list[Kind] | None) -> Kind:
    """The kind of a function's first output. `arguments` is None if their number is unknown."""
    if gives:
        is_row = name in _ROWS
        return Kind(FOREIGN, NETWORK) if gives == NETWORK else ARRAY._replace(is_vector=is_row)
    if name in _TRUTHS:
        return TRUTH._replace(form=RICH)
    if name in _COUNTS or (arguments == [] and name in _NUMBERS_WITHOUT_ARGUMENTS):
        return RICH_NUMBER
    if name in _MEASURES:
        return _SCALAR
    if name == "cvpartition":
        return Kind(RICH, PARTITION)
    if name in _GIVE_HANDLES:
        return HANDLE
    if name in _GIVE_ANYTHING:
        return UNKNOWN
    return _from_arguments(name, arguments) if arguments else Kind(RICH, DATA)


def _from_arguments(name: str, arguments: list[Kind]) -> Kind:
    are_scalars = all(kind.is_scalar for kind in arguments)
    if name == "size" and len(arguments) == 2 and arguments[1].is_scalar:
        return RICH_NUMBER
    if name in _ELEMENTWISE:
        return Kind(RICH, DATA, are_scalars, is_vector=_keeps_vector(arguments))
    if name in _REDUCTIONS and len(arguments) == 1:
        # Of three dimensions, two would remain; but then * and / are errors in MATLAB.
        is_scalar = arguments[0].is_scalar or arguments[0].is_vector
        return Kind(RICH, DATA, is_scalar, is_vector=True)
    if name in ("max", "min") or (name == "randi" and len(arguments) == 1):
        return Kind(RICH, DATA, are_scalars or name == "randi")
    return Kind(RICH, DATA)


def _keeps_vector(arguments: list[Kind]) -> bool:
    return arguments[0].is_vector and all(kind.is_scalar for kind in arguments[1:])
