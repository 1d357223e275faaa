"""Two looks at each function that Numba compiles: one for speed, and one that may refuse it."""

from typing import Any

from numba.core import analysis, errors, ir
from numba.core.rewrites import Rewrite, register_rewrite

from nntoolbox.engine import primitives
from nntoolbox.engine.compiler.arrays import ViewType
from nntoolbox.engine.compiler.formulas import Formula
from nntoolbox.engine.compiler.operations import OPERATIONS
from nntoolbox.engine.compiler.records import RecordsType, RecordType
from nntoolbox.engine.compiler.units import BODY_OF

# Functions that write to no array. Portable ones join as they are compiled.
_only_reads: set[Any] = {
    len,
    primitives.aligned,
    primitives.matrix_in,
    primitives.dot,
    primitives.total,
    *OPERATIONS,
}


def _assigns_whole(statement: Any) -> bool:
    return isinstance(statement, ir.StaticSetItem) and statement.index == slice(None)


@register_rewrite("before-inference")
class _WholeAssignments(Rewrite):
    """Turn `a[:] = x` into `a[...] = x`, whose type shows that it may write to the spare room."""

    def match(self, function: Any, block: Any, types: Any, calls: Any) -> bool:
        self._block = block
        return any(map(_assigns_whole, block.body))

    def apply(self) -> Any:
        block = ir.Block(self._block.scope, self._block.loc)
        for statement in self._block.body:
            if _assigns_whole(statement):
                place = statement.loc
                dots = block.scope.make_temp(place)
                block.append(ir.Assign(ir.Const(..., place), dots, place))
                block.append(ir.SetItem(statement.target, dots, statement.value, place))
            else:
                block.append(statement)
        return block


@register_rewrite("after-inference")
class _StaleFormulas(Rewrite):
    """NumPy computes a formula where it is written, and compiled code where it is used.

    The two agree unless an array changes in between, so a function that does that is refused.
    """

    def match(self, function: Any, block: Any, types: Any, calls: Any) -> bool:
        if block is function.blocks[min(function.blocks)]:
            _refuse_stale_formulas(function, types)
        return False


def _refuse_stale_formulas(function: Any, types: Any) -> None:
    blocks = function.blocks
    graph, uses = analysis.compute_cfg_from_blocks(blocks), analysis.compute_use_defs(blocks)
    live_at_start = analysis.compute_live_map(graph, blocks, uses.usemap, uses.defmap)
    writes = False
    for label, block in blocks.items():
        live = {name for later, _ in graph.successors(label) for name in live_at_start[later]}
        for statement in reversed(block.body):
            made = {statement.target.name} if isinstance(statement, ir.Assign) else set()
            live -= made
            if _may_write(statement, types):
                writes = True
                if stale := sorted(name for name in live if isinstance(types.get(name), Formula)):
                    raise errors.UnsupportedError(
                        f"the array formula {stale[0]} is still needed after this line changes an "
                        "array. Assign it to an array first, or write it out where it is used.",
                        loc=statement.loc,
                    )
            read = statement.value if made else statement
            if not isinstance(statement, ir.Del):
                variables = (
                    [read] if isinstance(read, ir.Var) else getattr(read, "list_vars", list)()
                )
                live |= {variable.name for variable in variables}
    if not writes:
        _only_reads.add(function.func_id.func)


def _may_write(statement: Any, types: Any) -> bool:
    if isinstance(statement, ir.SetItem | ir.StaticSetItem):
        return True
    value = getattr(statement, "value", None)
    if not isinstance(value, ir.Expr):
        return False
    if value.op == "inplace_binop":
        return isinstance(types[value.lhs.name], ViewType)
    if value.op != "call":
        return False
    callee = types[value.func.name]
    key: Any = getattr(callee, "typing_key", None)
    given = [getattr(callee, "this", None), *(types[each.name] for each in value.list_vars())]
    reaches_arrays = any(isinstance(kind, ViewType | RecordType | RecordsType) for kind in given)
    return reaches_arrays and BODY_OF.get(key, key) not in _only_reads
