"""Find, among the variables of a file, the scaling that a script did outside its network."""

import re
from typing import Any

import numpy as np

from nntoolbox.export.scaling import OLD_FUNCTIONS, function_of
from nntoolbox.files.matfiles import places
from nntoolbox.messages import did_you_mean
from nntoolbox.toolbox.model.core import model_of
from nntoolbox.values import Struct

_LIKE_TARGETS = re.compile(
    r"out|tar|label|(?<![a-z])(t|y)(?![a-z])|^ts$|^(ps)?[ty](ps)?\d*$|(min|max|mean|std)[ty]"
)


def _all_values(variables: Struct) -> dict[str, Any]:
    return {place: value for name in variables for place, value in places(variables[name], name)}


def scalings_in(variables: Struct) -> dict[str, int]:
    """Each scaling as ``--scaling`` names it, and the number of rows that it gives."""
    values, found = _all_values(variables), {}
    for place, value in values.items():
        if function_of(value):
            found[place] = int(np.ravel(value["yrows" if "yrows" in value else "xrows"])[0])
        for _, first, second in OLD_FUNCTIONS.values():
            for spell in (str.lower, str.title, str.upper):
                partner = place.replace(spell(first), spell(second))
                if partner != place and _are_statistics(value, values.get(partner)):
                    found[f"{place},{partner}"] = np.size(value)
    return found


def _are_statistics(first: Any, second: Any) -> bool:
    are_numbers = all(isinstance(one, float | np.ndarray) for one in (first, second))
    return are_numbers and np.size(first) == np.size(second) == max(np.shape(first), default=1)


def suggested_scaling(variables: Struct, net: Any) -> list[str]:
    """The likeliest words for ``--scaling``, or none if no scaling in the file fits the network."""
    model = model_of(net, "export")
    # The statistics inside the settings of mapminmax are no scaling of their own.
    found = {
        name: rows
        for name, rows in scalings_in(variables).items()
        if not re.search(r"\.[xy]\w+,", name)
    }
    inputs, outputs = (
        [name for name, rows in found.items() if rows == sum(sizes)]
        for sizes in (model.input_sizes, model.output_sizes)
    )
    inputs.sort(key=lambda name: bool(_LIKE_TARGETS.search(name.lower())))
    outputs.sort(key=lambda name: not _LIKE_TARGETS.search(name.lower()))
    if len(inputs) == 1 and inputs == outputs:  # one scaling that would fit either side
        return ["none", *outputs] if _LIKE_TARGETS.search(inputs[0].lower()) else [*inputs, "none"]
    outputs = [name for name in outputs if name not in inputs[:1]]
    return [(inputs or ["none"])[0], (outputs or ["none"])[0]] if inputs or outputs else []


def named_scaling(variables: Struct, words: list[str]) -> tuple[Any, Any]:
    """The scaling of the inputs and of the outputs that the words after ``--scaling`` name."""
    if len(words) == 4:
        words = [",".join(words[:2]), ",".join(words[2:])]
    if len(words) != 2:
        raise ValueError(
            "--scaling takes two words, for the inputs and for the outputs, as in "
            "`--scaling inputps outputps`, `--scaling minp,maxp mint,maxt` or `--scaling ps none`."
        )
    values = _all_values(variables)
    return _named(values, words[0]), _named(values, words[1])


def _named(values: dict[str, Any], word: str) -> Any:
    if word.lower() == "none" and word not in values:
        return None
    function, _, listed = word.rpartition(":")
    names = listed.split(",")
    for name in names:
        if name not in values:
            raise ValueError(f"--scaling: the file has no {name!r}.{did_you_mean(name, values)}")
    if len(names) == 1 and function_of(values[listed]):
        return values[listed]
    for candidate, (_, first, _) in OLD_FUNCTIONS.items():
        if len(names) == 2 and (
            function == candidate or (not function and first in names[0].lower())
        ):
            return candidate, values[names[0]], values[names[1]]
    raise ValueError(
        f"--scaling: {word!r} is not the settings of mapminmax or mapstd. Name two statistics "
        "with their function, as in premnmx:low,high or prestd:centre,spread."
    )
