"""The optional arguments that `sim`, `train` and `adapt` have in common."""

from collections.abc import Mapping
from typing import Any

from nntoolbox.toolbox.arguments import padded
from nntoolbox.toolbox.arguments.name_value import given_options, unknown_option

# All but the last only choose where and how MATLAB computes, so they change no result.
_OPTIONS = (
    "useParallel",
    "useGPU",
    "showResources",
    "reduction",
    "CheckpointDelay",
    "CheckpointFile",
)
_ADVICE = "Settings belong to the network, as in net.trainParam.epochs = 300."


def without_options(
    function: str, arguments: tuple[Any, ...], keywords: Mapping[str, Any], count: int
) -> tuple[Any, ...]:
    """The `count` arguments before any name-value options, with None for those left out."""
    is_name = [isinstance(value, str) and value != "" for value in arguments]
    first = is_name.index(True) if any(is_name) else len(arguments)
    arguments, pairs = arguments[:first], arguments[first:]
    options = given_options(function, pairs, _OPTIONS, keywords, error=TypeError, advice=_ADVICE)
    if "CheckpointFile" in options:
        raise unknown_option(function, "CheckpointFile")
    if len(arguments) > count:
        raise TypeError(f"{function}: {len(arguments) - count} argument(s) too many.")
    return padded(arguments, count)
