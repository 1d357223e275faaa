"""The optional arguments that `sim`, `train` and `adapt` have in common."""

from collections.abc import Mapping
from typing import Any

from nntoolbox.messages import NotSupportedError, did_you_mean
from nntoolbox.toolbox.arguments.function_names import in_any_case

# These only choose where and how MATLAB computes, so they change no result.
_OPTIONS = ("useParallel", "useGPU", "showResources", "reduction", "CheckpointDelay")


def without_options(
    function: str, arguments: tuple[Any, ...], keywords: Mapping[str, Any], count: int
) -> tuple[Any, ...]:
    """The `count` arguments before any name-value options, with None for those left out."""
    first = next((i for i, value in enumerate(arguments) if isinstance(value, str) and value), None)
    if first is not None:
        arguments, pairs = arguments[:first], arguments[first:]
        if len(pairs) % 2:
            raise TypeError(f"{function}: options come in pairs, but {pairs[-1]!r} stands alone.")
        keywords = {**keywords, **dict(zip(map(str, pairs[::2]), pairs[1::2], strict=True))}
    for name in keywords:
        if name.lower() == "checkpointfile":
            raise NotSupportedError(f"{function}: the option {name!r} is not supported.")
        if not in_any_case(name, _OPTIONS):
            raise TypeError(
                f"{function}: there is no option {name!r}.{did_you_mean(name, _OPTIONS)} "
                "Settings belong to the network, as in net.trainParam.epochs = 300."
            )
    if len(arguments) > count:
        raise TypeError(f"{function}: {len(arguments) - count} argument(s) too many.")
    return arguments + (None,) * (count - len(arguments))
