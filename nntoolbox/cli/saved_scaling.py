"""Find, among the variables of a file, the scaling that a script did outside its network."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from nntoolbox.export.scaling import OLD_FUNCTIONS, function_of
from nntoolbox.files.matfiles import places
from nntoolbox.messages import did_you_mean
from nntoolbox.toolbox.model.core import model_of
from nntoolbox.toolbox.network import Network
from nntoolbox.values import Struct

# These patterns match the names that users give to their variables.
_LIKE_TARGETS = re.compile(
    r"out|tar|label|(?<![a-z])(t|y)(?![a-z])|^ts$|^(ps)?[ty](ps)?\d*$|(min|max|mean|std)[ty]"
)
_LIKE_INPUTS = re.compile(r"(min|max|mean|std)_?[px]|[px]_?(min|max|mean|std)", re.IGNORECASE)
# Scripts also keep the range of their errors, and the limits of a genetic or swarm search.
_NOT_DATA = re.compile(
    r"err|mse|mae|mape|perf|loss|acc|fit|pop|iter|epoch|^(min|max|mean|std)?_?(e|v|w|lr)(?:$|_|m)"
)
_COMPONENTS = re.compile(r"trans_?mat", re.IGNORECASE)  # the manual's name for prepca's result


class Found(NamedTuple):
    """One scaling in a file."""

    variables: tuple[str, ...]  # one that holds settings or a matrix, or a pair of statistics
    rows_taken: int
    rows_given: int
    is_of_components: bool = False

    @property
    def is_pair(self) -> bool:
        return len(self.variables) == 2

    @property
    def is_named_for_inputs(self) -> bool:
        return self.is_pair and bool(_LIKE_INPUTS.fullmatch(self.variables[0]))

    @property
    def is_named_for_targets(self) -> bool:
        return any(_LIKE_TARGETS.search(name.lower()) for name in self.variables)

    def keeps(self, rows: int) -> bool:
        """Whether this scales so many rows, each by itself."""
        return self.rows_taken == self.rows_given == rows and not self.is_of_components


def _all_values(variables: Struct) -> dict[str, Any]:
    return {place: value for name in variables for place, value in places(variables[name], name)}


def scalings_in(variables: Struct) -> dict[str, Found]:
    """Each scaling as ``--scaling`` names it."""
    values, found = _all_values(variables), {}
    settings = tuple(f"{place}." for place, value in values.items() if function_of(value))
    numbers = {
        place: np.atleast_2d(value)
        for place, value in values.items()
        if isinstance(value, float | np.ndarray) and np.asarray(value).dtype.kind == "f"
        if not place.startswith(settings)
    }
    for place, value in values.items():
        if function_of(value):
            sizes = (value["xrows"], value["yrows" if "yrows" in value else "xrows"])
            taken, given = (int(np.ravel(size)[0]) for size in sizes)
            found[place] = Found((place,), taken, given, function_of(value) == "processpca")
        elif place in numbers and _COMPONENTS.search(place):
            found[place] = Found((place,), numbers[place].shape[1], len(numbers[place]), True)
    vectors = {name: one.ravel() for name, one in numbers.items() if one.size == max(one.shape)}
    for function, first, second in (*_named_pairs(vectors), *_used_pairs(vectors, numbers)):
        says_function = OLD_FUNCTIONS[function][1] in first.lower()
        if says_function:
            word = f"{first},{second}"
        else:
            word = f"{function}:{first},{second}"
        found[word] = Found((first, second), len(vectors[first]), len(vectors[first]))
    return found


def _named_pairs(vectors: dict[str, Any]) -> Iterator[tuple[str, str, str]]:
    """Statistics with names such as minp and maxp, after the function that takes them."""
    for name, vector in vectors.items():
        if len(vector) == 1 and _NOT_DATA.search(name.lower()):
            continue
        for function, (_, first, second) in OLD_FUNCTIONS.items():
            for spell in (str.lower, str.title, str.upper):
                partner = name.replace(spell(first), spell(second))
                if partner != name and len(vectors.get(partner, ())) == len(vector):
                    yield function, name, partner


def _used_pairs(vectors: dict[str, Any], numbers: dict[str, Any]) -> Iterator[tuple[str, str, str]]:
    """Statistics of any name, where the file has data both before and after they scaled it."""

    def named(statistic: Any) -> list[str]:
        return [name for name, vector in vectors.items() if _agree(vector, statistic)]

    tables = [one for one in numbers.values() if one.ndim == 2 and one.size > 2]
    for data in (view for table in tables for view in (table, table.T) if view.shape[1] > 2):
        if not any(len(vector) == len(data) for vector in vectors.values()):
            continue
        with np.errstate(all="ignore"):
            low, high, mean, std = data.min(1), data.max(1), data.mean(1), data.std(1, ddof=1)
            uses = [
                ("premnmx", low, high, 2 * (data.T - low) / (high - low) - 1),
                ("prestd", mean, std, (data.T - mean) / std),
            ]
        for function, first, second, scaled in uses:
            results = (one for one in tables if not np.shares_memory(one, data))
            firsts, seconds = named(first), named(second)
            is_kept = (_agree(one, scaled) or _agree(one.T, scaled) for one in results)
            if firsts and seconds and any(is_kept):
                yield function, firsts[0], seconds[0]


def _agree(one: Any, other: Any) -> bool:
    return one.shape == other.shape and np.allclose(one, other, rtol=1e-9, atol=1e-12)


def suggested_scaling(found: dict[str, Found], net: Network) -> list[str]:
    """The likeliest words for ``--scaling``, or no words if the data were not scaled."""
    model = model_of(net, "export")
    inputs, outputs = (
        [name for name in found if found[name].rows_given == sum(sizes)]
        for sizes in (model.input_sizes, model.output_sizes)
    )
    components = [name for name in inputs if found[name].is_of_components]
    outputs = [
        name for name in outputs if name not in components and not found[name].is_named_for_inputs
    ]

    def is_like_targets(name: str) -> bool:
        return found[name].is_named_for_targets

    inputs.sort(key=is_like_targets)
    outputs.sort(key=lambda name: not is_like_targets(name))
    if components:  # data are standardised before their principal components are taken
        rows = found[components[0]].rows_taken
        before = [name for name in found if found[name].keeps(rows)]
        before.sort(key=is_like_targets)
        chosen = [*before[:1], components[0]]
    elif len(inputs) == 1 and inputs == outputs:  # one scaling that would fit either side
        chosen = [] if is_like_targets(inputs[0]) else inputs
    else:
        chosen = inputs[:1]
    outputs = [name for name in outputs if name not in chosen]
    # Two single numbers that fit neither side are more likely the limits of a plot.
    are_single_numbers = all(one.is_pair and one.rows_taken == 1 for one in found.values())
    if are_single_numbers and not chosen and not outputs:
        return []
    return ["+".join(chosen) or "none", (outputs or ["none"])[0]]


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
    if "+" in word:
        return [_named(values, step) for step in word.split("+")]
    function, _, listed = word.rpartition(":")
    names = listed.split(",")
    for name in names:
        if name not in values:
            raise ValueError(f"--scaling: the file has no {name!r}.{did_you_mean(name, values)}")
    if len(names) == 1 and function_of(values[listed]):
        return values[listed]
    if len(names) == 1 and _COMPONENTS.search(listed):
        transform = np.atleast_2d(values[listed])
        return Struct(xrows=transform.shape[1], transform=transform)
    for candidate, (_, first, _) in OLD_FUNCTIONS.items():
        if len(names) == 2 and (
            function == candidate or (not function and first in names[0].lower())
        ):
            return candidate, values[names[0]], values[names[1]]
    raise ValueError(
        f"--scaling: {word!r} is not the settings of mapminmax or mapstd. Name two statistics "
        "with their function, as in premnmx:low,high or prestd:centre,spread."
    )
