"""Option structures for the solvers, and the functions that they are given."""

from collections.abc import Sequence

from nntoolbox.matlab.core import (
    EMPTY,
    FunctionHandle,
    MatlabError,
    Value,
    as_text,
    builtin,
    call,
    is_text,
    plain,
)
from nntoolbox.matlab.library.arguments import given
from nntoolbox.matlab.library.other_products.solvers import option_names
from nntoolbox.messages import NotSupportedError, notice_once
from nntoolbox.toolbox.arguments.name_value import as_pairs, unknown_option
from nntoolbox.values import Cell, Struct

# The newer spelling of an option, and the older one under which solvers ask for it.
_OLDER_NAMES = {
    "maxiterations": "maxiter",
    "maxfunctionevaluations": "maxfunevals",
    "steptolerance": "tolx",
    "functiontolerance": "tolfun",
    "optimalitytolerance": "tolfun",
    "constrainttolerance": "tolcon",
    "maxgenerations": "generations",
    "maxstallgenerations": "stallgenlimit",
    "maxstalliterations": "stalliterlimit",
    "maxtime": "timelimit",
    "maxstalltime": "stalltimelimit",
    "initialpopulationmatrix": "initialpopulation",
    "initialpopulationrange": "popinitrange",
    "initialswarmmatrix": "initialswarm",
    "usevectorized": "vectorized",
    "plotfcn": "plotfcns",
    "outputfcn": "outputfcns",
}
# These choose how MATLAB searches or reports, not what is solved. A solver that lacks one says so.
_ADVISORY = {
    *("algorithm", "largescale", "plotfcns", "plotinterval", "gradobj", "jacobian", "hessupdate"),
    *("specifyobjectivegradient", "stalltimelimit", "stats", "minneighborsfraction"),
    *("selectionfcn", "crossoverfcn", "mutationfcn", "creationfcn", "fitnessscalingfcn"),
    *("migrationdirection", "migrationinterval", "migrationfraction"),
    *("tolx", "tolfun", "tolcon", "maxfunevals", "maxiter"),
    *("initialpenalty", "penaltyfactor", "nonlinearconstraintalgorithm"),
}
_OPERATORS = ("creationfcn", "crossoverfcn", "mutationfcn")
_WITHOUT_EFFECT = frozenset(["display", "useparallel", "diagnostics", "displayinterval"])


def _key(name: str) -> str:
    return _OLDER_NAMES.get(name.lower(), name.lower())


def _is_standard(function: Value) -> bool:
    """Whether an option names one of MATLAB's own functions, perhaps with its parameters."""
    first = plain(function[1]) if isinstance(function, Cell) else function
    name = first.text if isinstance(first, FunctionHandle) else as_text(first)
    return hasattr(option_names, name)


def option_structure(function: str, arguments: Sequence[Value]) -> Struct:
    """Name-value pairs added to any structures that come before them."""
    fields: dict[str, Value] = {}
    pairs = list(arguments)
    while pairs and (len(pairs) % 2 or not is_text(pairs[0])):
        first = pairs.pop(0)  # earlier options, or the solver's name
        if isinstance(first, Struct):
            fields.update(vars(first))
        elif pairs and is_text(first) and not is_text(pairs[0]):
            raise MatlabError(f"{function}: the options must come in name-value pairs.")
    for name, value in as_pairs(function, pairs):
        fields = {old: kept for old, kept in fields.items() if _key(old) != _key(name)}
        fields[name] = value
    return Struct(fields)


@builtin
def optimset(*arguments: Value) -> Struct:
    """Options for a solver. Each solver checks them when it runs."""
    return option_structure("optimset", arguments)


optimoptions = builtin(optimset)
gaoptimset = builtin(optimset)
statset = builtin(optimset)


@builtin
def optimget(options: Value, name: Value, default: Value = EMPTY) -> Value:
    """One option's value."""
    return {_key(field): value for field, value in vars(options).items()}.get(_key(name), default)


gaoptimget = builtin(optimget)


def settings(function: str, options: Value, **defaults: Value) -> dict[str, Value]:
    """The defaults, overridden by an options structure. An unknown option is refused."""
    if not given(options):
        return defaults
    if not isinstance(options, Struct):
        raise MatlabError(f"{function}: expected options, as made by optimset or its like.")
    names = {_key(name): name for name in defaults}
    for field, loose in vars(options).items():
        key, value = _key(field), plain(loose)
        if not given(value):
            continue
        if key in names:
            defaults[names[key]] = value
        elif key in _OPERATORS and not _is_standard(value):
            raise NotSupportedError(
                f"{function}: a {field} of your own is not supported, and without it the search "
                "could give points that your problem does not allow."
            )
        elif key in _ADVISORY or (key == "display" and str(value).startswith("iter")):
            notice_once(f"{function} does not follow the option {field}.")
        elif key not in _WITHOUT_EFFECT:
            raise unknown_option(function, field, defaults)
    return defaults


def callable_from(function: Value) -> Value:
    """A handle or name as `call` takes it; an expression such as 'x.^2' becomes a function."""
    if isinstance(function, Cell) and len(function) > 0:
        target, *extra = map(plain, function)
        return FunctionHandle(lambda *arguments: call(target, *arguments, *extra), "@(x)f(x)")
    if isinstance(function, str) and not function.isidentifier():
        return call("inline", function)
    return function
