"""Which MATLAB a script was written for."""

from nntoolbox.translate import syntax
from nntoolbox.translate.program import Program, Routine
from nntoolbox.translate.vocabulary import names

# What MATLAB 7.0 and its toolbox 4 lack.
_LATER_FUNCTIONS = names(
    """feedforwardnet fitnet patternnet cascadeforwardnet newfit newpr configure perform getwb setwb
    formwb separatewb mapminmax mapstd removeconstantrows fixunknowns processpca dividerand
    divideblock divideint divideind dividetrain dividevec confusion roc regression crossentropy sae
    plotconfusion plotroc plotperform plottrainstate plotregression plotfit ploterrhist nntraintool
    gadd gsubtract gmultiply gdivide gnegate gsqrt meanabs meansqr sumabs genFunction
    setdemorandstream iris_dataset wine_dataset rng randi RandStream bsxfun arrayfun structfun
    clearvars table readtable writetable table2array array2table cell2table table2cell height width
    readmatrix writematrix readcell writecell categorical string strings strsplit strjoin contains
    startsWith endsWith newline compose join split strlength normalize rescale histogram histcounts
    flip isrow iscolumn ismatrix narginchk cvpartition confusionmat confusionchart datasample
    datetime movmean smoothdata fillmissing rmmissing ismissing yyaxis xline yline sgtitle xticks
    yticks xticklabels yticklabels tiledlayout nexttile optimoptions imbinarize MException"""
)
_LATER_FIELDS = names(
    """dividefcn divideparam dividemode processfcns processparams processsettings plotfcns
    showwindow showcommandline num_epochs best_epoch best_perf best_vperf best_tperf trainind valind
    testind trainmask valmask testmask trainratio valratio testratio val_fail efficiency
    regularization normalization"""
)


def reason_for_modern(program: Program, called: set[str]) -> str | None:
    """Why the script needs a modern MATLAB, or nothing if toolbox 4 would run it."""
    if later := sorted(called & _LATER_FUNCTIONS):
        return f"it uses {later[0]}"
    for routine in program.routines:
        for node in syntax.walk(routine.body):
            if reason := _later_syntax(node, routine):
                return reason
    return None


def _later_syntax(node: syntax.Expression, routine: Routine) -> str | None:
    match node:
        case syntax.Field(_, syntax.Text(name)) if name.lower() in _LATER_FIELDS:
            return f"it uses {name}"
        case syntax.String():
            return "it has a double-quoted string"
        case syntax.Assign(_, targets) if None in targets:
            return "it ignores an output with ~"
        case syntax.Paren(syntax.Name("newff" | "newcf" as name), [first, second, third, *rest]):
            # The old form has the trainer's name in the fourth place.
            has_later_cell = bool(rest) and type(rest[0]) is syntax.CellLiteral
            if (
                has_later_cell
                or _gives_sizes(third, first, routine)
                or (not _has_names(third) and _is_trained_on(second, routine))
            ):
                return f"it calls {name} with inputs, targets and hidden sizes"
    return None


def _is_trained_on(argument: syntax.Expression, routine: Routine) -> bool:
    """Whether this is a variable that ``train`` takes as targets, or a part of one."""
    targets = [given[2] for name, given in routine.facts.calls if name == "train" and given[2:]]
    return _variable_in(argument) in {_variable_in(each) for each in targets} - {""}


def _variable_in(node: syntax.Expression) -> str:
    match node:
        case syntax.Transpose(operand):
            return _variable_in(operand)
    return syntax.as_call(node)[0]


def _gives_sizes(third: syntax.Expression, first: syntax.Expression, routine: Routine) -> bool:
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


def _has_names(value: syntax.Expression) -> bool:
    return any(type(node) in (syntax.CellLiteral, syntax.Text) for node in syntax.walk(value))
