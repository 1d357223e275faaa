"""Calling a function on each cell, element or field."""

from collections.abc import Callable, Sequence

from nntoolbox.matlab.core import (
    FunctionHandle,
    MatlabError,
    Value,
    as_grid,
    as_int,
    as_text,
    builtin,
    call,
    class_of,
    count_of,
    describe,
    is_empty,
    is_text,
    is_true,
    like,
    plain,
    shape_of,
)
from nntoolbox.matlab.core.concatenation import concatenate
from nntoolbox.matlab.core.feval import users_function
from nntoolbox.matlab.library.containers.cells import elements
from nntoolbox.matlab.library.options import name_values
from nntoolbox.matlab.library.text.kinds import Shape, array_of
from nntoolbox.toolbox.arguments.name_value import full_name
from nntoolbox.values import Cell, Struct

# What cellfun takes by name, with or without a further argument.
_BY_NAME: dict[str, Callable[..., Value]] = {
    "isempty": lambda item: type(item) is not float and is_empty(item),
    "prodofsize": lambda item: float(count_of(item)),
    "size": lambda item, axis: float((*shape_of(item), *[1] * as_int(axis))[as_int(axis) - 1]),
    "isclass": lambda item, name: class_of(item) == as_text(name),
}
_OPTIONS = ("UniformOutput", "ErrorHandler")


def _without_options(name: str, arguments: Sequence[Value]) -> tuple[list[Value], dict[str, Value]]:
    count = len(arguments)
    while count > 2 and is_text(word := arguments[count - 2]):
        if not full_name(as_text(word), _OPTIONS, may_shorten=True):
            break
        count -= 2
    options = name_values(name, arguments[count:], UniformOutput=True, ErrorHandler=None)
    return list(arguments[:count]), options


def _uniform(name: str, results: list[Value], shape: Shape) -> Value:
    kinds = set(map(type, results))
    if kinds <= {float, bool}:
        return array_of(results, shape, bool if kinds == {bool} else float)
    for number, result in enumerate(results, 1):
        if count_of(result) != 1 or class_of(result) in ("cell", "function_handle"):
            raise MatlabError(
                f"{name}: result {number} is {describe(result)}, not one number. "
                "Add 'UniformOutput', false to collect the results in a cell.",
                f"MATLAB:{name}:NotAScalarOutput",
            )
    row = concatenate(1, results)
    return like(row, as_grid(row).reshape(shape, order="F"))


def _results(
    function: Value, columns: list[list[Value]], handler: FunctionHandle | None, nargout: int
) -> list[Value]:
    results = []
    for number, arguments in enumerate(zip(*columns, strict=True), 1):
        try:
            results.append(call(function, *arguments, nargout=nargout))
        except Exception as error:
            if handler is None:
                raise
            identifier = getattr(error, "identifier", "")
            fault = Struct(message=str(error), identifier=identifier, index=float(number))
            results.append(call(handler, fault, *arguments, nargout=nargout))
    return results


def _map(
    name: str,
    function: Value,
    columns: list[list[Value]],
    shapes: list[Shape],
    options: dict[str, Value],
    nargout: int,
) -> tuple[Value, ...] | None:
    if len(set(shapes)) != 1:
        raise MatlabError(f"{name} needs one or more arrays of the same size.")
    results = _results(function, columns, options["ErrorHandler"], nargout)
    if results and all(result is None for result in results):
        return None
    outputs = [[each[k] for each in results] for k in range(nargout)] if nargout > 1 else [results]
    if is_true(options["UniformOutput"]):
        return tuple(_uniform(name, output, shapes[0]) for output in outputs)
    return tuple(Cell(output, shapes[0]) for output in outputs)


@builtin
def cellfun(function: Value, *arguments: Value, nargout: int = 1) -> Value:
    """The function's result for what each cell holds."""
    inputs, options = _without_options("cellfun", arguments)
    is_isempty = repr(function) == "@isempty" and not users_function("isempty")
    name = "isempty" if is_isempty else function  # the commonest handle by far, and quicker so
    if is_text(name) and name in _BY_NAME and isinstance(cells := inputs[0], Cell):
        results = [_BY_NAME[name](item, *inputs[1:]) for item in cells.items]
        uniform = is_true(options["UniformOutput"])
        return _uniform("cellfun", results, cells.shape) if uniform else Cell(results, cells.shape)
    for value in inputs:
        if not isinstance(value, Cell):
            raise MatlabError(f"cellfun takes cells, not {describe(value)}: use arrayfun.")
    columns, shapes = [value.items for value in inputs], [value.shape for value in inputs]
    return _map("cellfun", function, columns, shapes, options, nargout)


@builtin(strings=True)
def arrayfun(function: Value, *arguments: Value, nargout: int = 1) -> Value:
    """The function's result for each element."""
    inputs, options = _without_options("arrayfun", arguments)
    columns, shapes = list(map(elements, inputs)), list(map(shape_of, inputs))
    return _map("arrayfun", function, columns, shapes, options, nargout)


@builtin
def structfun(function: Value, structure: Value, *pairs: Value, nargout: int = 1) -> Value:
    """The function's result for each field: a column, or a structure with the same fields."""
    if not isinstance(structure, Struct):
        raise MatlabError(f"structfun takes one structure, not {describe(structure)}.")
    _, options = _without_options("structfun", [structure, *pairs])
    fields = vars(structure)
    column = [plain(value) for value in fields.values()]
    outputs = _map("structfun", function, [column], [(len(column), 1)], options, nargout)
    if outputs is None or is_true(options["UniformOutput"]):
        return outputs
    return tuple(Struct(dict(zip(fields, output.items, strict=True))) for output in outputs)
