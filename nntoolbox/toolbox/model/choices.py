"""The four functions that a network names, each with a parameter structure of its own."""

from collections.abc import Mapping

from nntoolbox.messages import NotSupportedError
from nntoolbox.toolbox.arguments.aliases import FunctionName
from nntoolbox.toolbox.arguments.function_names import function_name
from nntoolbox.toolbox.data import division
from nntoolbox.toolbox.functions import performance
from nntoolbox.toolbox.model.caching import remembered
from nntoolbox.toolbox.model.core import Model
from nntoolbox.toolbox.model.parameters import ADAPT_DEFAULTS, Group, Parameters
from nntoolbox.toolbox.model.parts import Choice
from nntoolbox.toolbox.releases import RELEASES, Release

# For each release and role, the functions that we have, with their default parameters.
DEFAULTS: Mapping[str, Mapping[str, Mapping[str, Parameters]]] = {
    release.name: {
        "train": {**release.trainer_defaults, "": {}},
        "perform": {
            name: performance.default_parameters(name, release.modern) if name else {}
            for name in (*performance.PERFORMANCES, "")
        },
        "divide": {name: division.default_parameters(name, release) for name in division.DIVISIONS},
        "adapt": ADAPT_DEFAULTS,
    }
    for release in RELEASES.values()
}


def default_choice(release: Release, role: str, function: FunctionName, what: str) -> Choice:
    known = DEFAULTS[release.name][role]
    name = function_name(function, known, what)
    return Choice(name, known[name])


def default_choices(
    release: Release,
    caller: str,
    train: FunctionName = "",
    perform: FunctionName = "",
    divide: FunctionName = "",
    adapt: FunctionName = "",
) -> dict[str, Choice]:
    """The four functions of a new network, each with its default parameters."""
    named = {"train": train, "perform": perform, "divide": divide, "adapt": adapt}
    return {
        role: default_choice(release, role, name, f"{caller}: the {role}Fcn")
        for role, name in named.items()
    }


def choose(model: Model, role: str, function: FunctionName) -> None:
    """Name another function, which resets its parameters even if it is the same."""
    choice = default_choice(model.release, role, function, f"net.{role}Fcn")
    model.choices = {**model.choices, role: choice}


def store(model: Model, role: str, parameters: Parameters) -> None:
    model.choices = {**model.choices, role: Choice(model.choices[role].function, parameters)}


def require_chosen(model: Model, role: str, caller: str, example: str) -> None:
    if not model.choices[role].function:
        raise ValueError(
            f"{caller}: net.{role}Fcn is empty. Name a function first, as in "
            f"net.{role}Fcn = {example!r}."
        )


def group_of(model: Model, role: str) -> Group:
    function, release = model.choices[role].function, model.release
    return Group(f"{role}Param", function, DEFAULTS[release.name][role].get(function), release)


def in_force(model: Model, role: str, caller: str) -> Parameters:
    """The checked parameters of a function that is about to be used."""
    function, parameters = model.choices[role]
    if parameters is DEFAULTS[model.release.name][role].get(function):
        return parameters
    return _in_force(model.choices[role], role, model.release, caller)


@remembered
def _in_force(choice: Choice, role: str, release: Release, caller: str) -> Parameters:
    known = DEFAULTS[release.name][role]
    if choice.function not in known:
        raise NotSupportedError(
            f"{caller}: this network's {role}Fcn is {choice.function!r}, which is not supported. "
            f"Set net.{role}Fcn to one of {', '.join(filter(None, known))}."
        )
    group = Group(f"{role}Param", choice.function, known[choice.function], release)
    try:
        return group.in_force(choice.parameters)
    except ValueError as error:
        raise ValueError(f"{caller}: {error}") from None
