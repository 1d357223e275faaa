"""Gather what a script, and the files that it calls and reads, show of its MATLAB's age."""

from collections.abc import Iterator

from nntoolbox.translate.analysis.known_functions import names
from nntoolbox.translate.analysis.program import Program, Routine
from nntoolbox.translate.parsing import syntax
from nntoolbox.translate.parsing.syntax import Expression
from nntoolbox.translate.release_choice import names_by_release
from nntoolbox.translate.release_choice.decision import Evidence, Kind

_OBSOLETE = names("newff newcf newelm newfftd newp newlin newc newsom newlvq newhop")
_AGELESS = names("newrb newrbe newgrnn newpnn newlind network")
_TAKE_A_NETWORK = names("train adapt sim init revert")
_GIVE_A_NETWORK = _OBSOLETE | _AGELESS | (_TAKE_A_NETWORK - {"sim"})
_READERS = names("load importdata xlsread xlsfinfo")
_LATER_WORKBOOKS = (".xlsx", ".xlsm", ".xlsb")


def gather_evidence(program: Program, called: set[str]) -> list[Evidence]:
    """All the evidence. `called` holds the names of the library's functions that it uses."""
    found = [*_in_functions(called)]
    networks = {place for routine in program.routines for place in _networks(routine)}
    for routine in program.routines:
        found += _in_routine(routine, networks, called)
    if not any(each.release == "modern" for each in found):  # reading files takes time
        found += _in_data(program)
    return list(dict.fromkeys(found))


def _needs(release: str, reason: str) -> Evidence:
    return Evidence(Kind.NEEDS, release, reason)


def _in_functions(called: set[str]) -> Iterator[Evidence]:
    for name in sorted(called):
        if name in names_by_release.FUNCTIONS:
            yield _needs(names_by_release.FUNCTIONS[name], f"it uses {name}")
        elif name in _OBSOLETE:
            yield Evidence(Kind.OBSOLETE, "4", f"it uses {name}")
        elif name in _AGELESS:
            yield Evidence(Kind.AGELESS, "4", f"it uses {name}, and no obsolete constructor")
    # The parser writes these two calls for syntax that it has met.
    if "declaredInputs" in called:
        yield _needs("modern", "it has an arguments block")
    if "namedArguments" in called:
        yield _needs("modern", "it has an arguments block with named options")


def _in_data(program: Program) -> Iterator[Evidence]:
    if program.surroundings is None:
        return
    files = []
    for routine in program.routines:
        files += [text for text in routine.facts.texts if text.lower().endswith(".mat")]
        for function, arguments in routine.facts.calls:
            if function in _READERS:
                words = [word.value for word in arguments if type(word) is syntax.Text]
                files += [word for word in words if not word.startswith("-")][:1]
    for file in dict.fromkeys(files):
        # A file that the script writes would give other evidence in its second run.
        if not program.saves(file):
            yield from program.surroundings.evidence_in(file)


def _in_routine(routine: Routine, networks: set[str], called: set[str]) -> Iterator[Evidence]:
    parsed = routine.file.parsed
    if parsed.is_script and parsed.functions:
        yield _needs("modern", "it defines a function inside a script")
    if "~" in routine.parameters:
        yield _needs("6", "it ignores an input with ~")
    networks = networks - _other_values(routine)
    for node in syntax.walk(routine.body):
        if evidence := _in_syntax(node) or _in_use_of_network(node, networks):
            yield evidence
    for function, arguments in routine.facts.calls:
        if function in called and (evidence := _in_call(function, arguments, routine)):
            yield evidence


def _in_syntax(node: Expression) -> Evidence | None:
    match node:
        case syntax.Field(_, syntax.Text(name)) if name.lower() in names_by_release.FIELDS:
            return _needs(names_by_release.FIELDS[name.lower()], f"it uses {name}")
        case syntax.Field():
            return None
        case syntax.Text(text) if text.lower() in names_by_release.TEXTS:
            return _needs(names_by_release.TEXTS[text.lower()], f"it uses {text}")
        case syntax.Text(text) if text.lower().endswith(_LATER_WORKBOOKS):
            return _needs("6", f"it names an {text[-5:].lower()} file")
        case syntax.String():
            return _needs("modern", "it has a double-quoted string")
        case syntax.Assign(_, targets) if None in targets:
            return _needs("6", "it ignores an output with ~")
        case syntax.For(is_parallel=True):
            return _needs("6", "it uses parfor")
        case syntax.Try(_, _, syntax.Name()):
            return _needs("6", "it catches an error in a variable")
    return None


def _in_use_of_network(node: Expression, networks: set[str]) -> Evidence | None:
    match node:
        case syntax.Paren(base, [_, *_]) if _place(base) in networks:
            return _needs("7", "it calls a network as a function")
        case syntax.Field(base, syntax.Text(name)) if _place(base) in networks:
            release = names_by_release.NETWORK_FIELDS.get(name)
            return _needs(release, f"it uses a network's {name}") if release else None
        case syntax.Paren(syntax.Name("view"), [first]) if _place(first) in networks:
            return _needs("6", "it draws a network with view")
        case syntax.Paren(syntax.Name("mse" | "sse" | "mae" as name), [first, _, *_]):
            if _place(first) in networks:
                return _needs("7", f"it passes a network to {name}")
    return None


def _in_call(function: str, arguments: list[Expression], routine: Routine) -> Evidence | None:
    if function in _OBSOLETE and _is_later_form(function, arguments, routine):
        return _needs("6", f"it calls {function} with data in place of ranges and sizes")
    count, release = names_by_release.ARGUMENT_COUNTS.get(function, (None, ""))
    if len(arguments) == count:
        return _needs(release, f"it calls {function} with {count} arguments")
    for option in (node.value for node in arguments[1:] if type(node) is syntax.Text):
        release, functions = names_by_release.OPTIONS.get(option, ("", ""))
        if function in functions.split():
            return _needs(release, f"it calls {function} with '{option}'")
    return None


def _place(node: Expression) -> str:
    """The name of a value without its indices: ``nets{k}`` and ``nets{1}`` give "nets{}"."""
    match node:
        case syntax.Name(name):
            return name
        case syntax.Field(base, syntax.Text(name)):
            return f"{_place(base)}.{name}"
        case syntax.Brace(base):
            return _place(base) + "{}"
        case syntax.Paren(base):
            return _place(base) + "()"
    return ""


def _assignments(routine: Routine) -> Iterator[tuple[Expression, Expression]]:
    """Each first target, with its value."""
    for node in syntax.walk(routine.body):
        if type(node) is syntax.Assign and node.targets and node.targets[0] is not None:
            yield node.targets[0], node.value


def _networks(routine: Routine) -> set[str]:
    """The places that the routine fills with a network, or hands over as one."""
    calls = routine.facts.calls
    given = [arguments[0] for name, arguments in calls if name in _TAKE_A_NETWORK and arguments]
    made = [
        target
        for target, value in _assignments(routine)
        if syntax.as_call(value)[0] in _GIVE_A_NETWORK
    ]
    if not _TAKE_A_NETWORK.isdisjoint(routine.variables):  # train(k) may then be an index
        given, made = [], [t for t, v in _assignments(routine) if syntax.as_call(v)[0] in _OBSOLETE]
    return set(map(_place, given + made)) - {""}


def _other_values(routine: Routine) -> set[str]:
    """The places that hold numbers at some time, so that brackets after them may be an index."""
    places = set()
    for target, value in _assignments(routine):
        if type(target) is syntax.Paren:
            places.add(_place(target.base))
        elif isinstance(value, syntax.Matrix | syntax.Binary) and not syntax.is_empty_brackets(
            value
        ):
            places.add(_place(target))
    return places


def _is_later_form(function: str, arguments: list[Expression], routine: Routine) -> bool:
    """Whether a constructor plainly gets samples, where toolbox 4's takes ranges and sizes."""
    if len(arguments) < 2 or function == "newhop":
        return False
    first, second, *rest = arguments
    if function in ("newc", "newsom", "newlvq"):
        # Textbooks often use one name first for the ranges, and then for the samples.
        return _is_trained_on(first, 1, routine) and _times_assigned(first, routine) <= 1
    if function in ("newp", "newlin"):
        is_list = type(second) is syntax.Matrix and sum(map(len, second.rows)) > 1
        return is_list or _is_trained_on(second, 2, routine)
    if function == "newfftd":
        rest = rest[1:]  # the delays come before the sizes
    if rest[1:] and type(rest[1]) is syntax.CellLiteral:  # the old form has its trainer there
        return True
    if rest and _gives_sizes(rest[0], first, routine):
        return True
    return not (rest and _has_names(rest[0])) and _is_trained_on(second, 2, routine)


def _is_trained_on(argument: Expression, position: int, routine: Routine) -> bool:
    """Whether ``train`` or ``adapt`` takes this variable, or a part of it, in that position."""
    taken = {
        _variable_in(arguments[position])
        for name, arguments in routine.facts.calls
        if name in ("train", "adapt") and len(arguments) > position
    }
    variable = _variable_in(argument)
    return variable in taken and variable not in ("", "minmax", "size", "length")


def _times_assigned(argument: Expression, routine: Routine) -> int:
    variable = _variable_in(argument)
    return sum(_place(target) == variable for target, _ in _assignments(routine))


def _variable_in(node: Expression) -> str:
    match node:
        case syntax.Transpose(operand):
            return _variable_in(operand)
    return syntax.as_call(node)[0]


def _gives_sizes(third: Expression, first: Expression, routine: Routine) -> bool:
    """Whether a third argument is plainly numbers, where the old form has names of functions."""
    if isinstance(third, syntax.Name):
        assignments = [node for node in syntax.walk(routine.body) if type(node) is syntax.Assign]
        values = [a.value for a in assignments if syntax.as_call(a.targets[0])[0] == third.name]
        loops = [node for node in syntax.walk(routine.body) if type(node) is syntax.For]
        values += [loop.values for loop in loops if loop.variable.name == third.name]
        gives_ranges = syntax.as_call(first)[0] == "minmax" or type(first) is syntax.Matrix
        return not gives_ranges and bool(values) and not any(map(_has_names, values))
    is_list = isinstance(third, syntax.Matrix) and bool(third.rows)
    return not _has_names(third) and (is_list or isinstance(third, syntax.Number | syntax.Binary))


def _has_names(value: Expression) -> bool:
    return any(type(node) in (syntax.CellLiteral, syntax.Text) for node in syntax.walk(value))
