"""The learning functions, called by themselves.

All take the same arguments, and leave the weights alone: they return the change.
"""

from typing import Any, Protocol

import numpy as np

from nntoolbox.engine.memory import plain_matrix
from nntoolbox.engine.rules import draws, kinds, table
from nntoolbox.engine.rules.part import Part, Response, Settings
from nntoolbox.engine.task import Floats
from nntoolbox.streams import session
from nntoolbox.toolbox.arguments import as_fields, as_matrix, as_number, outputs, size_text
from nntoolbox.toolbox.learning_rules import RULES, engine_settings
from nntoolbox.toolbox.model.parameters import Group, plain_value
from nntoolbox.toolbox.releases import current_release
from nntoolbox.values import Struct

_ARGUMENTS = ("w", "p", "z", "n", "a", "t", "e", "gw", "ga", "d", "lp", "ls")
# What the rows and the columns of each matrix stand for.
_SIZES = {
    **dict.fromkeys(("w", "gw"), ("neuron", "input")),
    **dict.fromkeys(("n", "a", "e", "ga"), ("neuron", "sample")),
    "p": ("input", "sample"),
    "d": ("neuron", "neuron"),
}

_DOCSTRING = """{summary}

    ``dw, ls = {name}(w, p, z, n, a, t, e, gw, ga, d, lp, ls, nargout=2)`` gives the change of the
    weights, added up over the samples:

        {formula}

    It reads {reads}. The other matrices may be ``[]``. To let `train` or `adapt` apply the
    rule, set ``net.inputWeights[1, 1].learnFcn = "{name}"``.

    Parameters
    ----------
    w, p : array_like
        The weights, a row for each neuron, and their inputs, a column for each sample.
    z, n, a, t, e : array_like
        The layer's weighted inputs, net inputs, outputs, targets and errors.
    gw, ga : array_like
        The downhill gradients of the performance at the weights and at the outputs.
    d : array_like
        The distances between the neurons of a map.
    lp : Struct or dict
        The parameters. ``{name}("pdefaults")`` gives the defaults: {defaults}.
    ls : Struct
        The state that the call before returned, or ``[]`` at first.

    Examples
    --------
    >>> {example}
    {result}

    References
    ----------
    {reference}
    """


class LearningFunction(Protocol):
    def __call__(self, *arguments: Any, nargout: int | None = None, **named: Any) -> Any: ...


def _function(name: str, **texts: str) -> LearningFunction:
    rule = RULES[name]

    def function(*arguments: Any, nargout: int | None = None, **named: Any) -> Any:
        if len(arguments) == 1 and isinstance(arguments[0], str):
            return _answer(name, arguments[0])
        return outputs(name, _change(name, _by_name(name, arguments, named)), nargout)

    defaults = ", ".join(f"{field} {value}" for field, value in rule.defaults.items()) or "none"
    reads = ", ".join(rule.reads.split())
    function.__name__ = function.__qualname__ = name
    function.__doc__ = _DOCSTRING.format(name=name, defaults=defaults, reads=reads, **texts)
    return function


def _answer(name: str, question: str) -> Any:
    rule = RULES[name]
    if question in ("pdefaults", "defaultParam"):
        return Struct(rule.defaults)
    if question in ("needg", "needsGradient"):
        return rule.constant in kinds.NEED_GRADIENTS
    raise ValueError(f"{name}: expected 'pdefaults' or 'needg', but got {question!r}.")


def _by_name(name: str, arguments: tuple[Any, ...], named: dict[str, Any]) -> dict[str, Any]:
    given = dict(zip(_ARGUMENTS, arguments, strict=False)) | named
    missing = [needed for needed in RULES[name].reads.split() if needed not in given]
    if missing or len(arguments) > len(_ARGUMENTS) or not set(named) <= set(_ARGUMENTS):
        lacks = f", and no {missing[0]}" if missing else ""
        raise TypeError(
            f"{name} takes ({', '.join(_ARGUMENTS)}), but got {len(arguments) + len(named)} "
            f"arguments{lacks}. Give [] for those that it does not use."
        )
    return given


@np.errstate(all="ignore")
def _change(name: str, given: dict[str, Any]) -> tuple[Floats, Any]:
    rule = RULES[name]
    matrices, counts = _checked_matrices(name, given)
    inputs, neurons, samples = counts["input"], counts["neuron"], counts["sample"]
    fields = as_fields(given.get("lp"), name, "lp")
    group = Group("lp", name, rule.defaults, current_release())
    parameters = group.in_force({field: plain_value(value) for field, value in fields.items()})

    weights = matrices["w"].T if "w" in matrices else np.zeros((inputs, neurons))
    change, settings = np.zeros((inputs, neurons)), Settings(**engine_settings(parameters))
    part = table.new_part(rule.constant, settings, weights, change, matrices.get("d"), plain_matrix)
    if "gw" in matrices:
        part.gradient[:] = -matrices["gw"].T
    _restore(name, part, given.get("ls"))

    zeros = np.zeros((neurons, samples))
    response = Response(
        net_inputs=matrices.get("n", zeros).T,
        outputs=matrices.get("a", zeros).T,
        errors=matrices.get("e", zeros).T,
        output_gradients=matrices.get("ga", zeros).T,
        strengths=np.zeros((samples, neurons)),
        numbers=np.arange(float(neurons)),
        winners=np.zeros(0, np.int64),
        competitive=False,
    )
    uniforms = session.current().uniform(neurons * samples * (rule.constant == kinds.BATCH_MAP))
    sources = matrices["p"].T if "p" in matrices else np.ones((samples, inputs))
    table.learn(part, response, sources, draws.Draws(uniforms))
    table.finish(part, response)
    return change.T, _state(name, part)


def _checked_matrices(name: str, given: dict[str, Any]) -> tuple[dict[str, Floats], dict[str, int]]:
    """The matrices that a rule reads, and the numbers of neurons, inputs and samples."""
    matrices: dict[str, Floats] = {}
    counts = {"input": 1} if name == "learncon" else {}
    for argument in RULES[name].reads.split():
        matrix = matrices[argument] = as_matrix(given[argument], name, argument)
        for unit, count in zip(_SIZES[argument], matrix.shape, strict=True):
            if counts.setdefault(unit, count) != count:
                sizes = ", ".join(f"{key} is {size_text(one)}" for key, one in matrices.items())
                rows, columns = _SIZES[argument]
                raise ValueError(
                    f"{name}: {argument} needs a row for each {rows} and a column for each "
                    f"{columns}, but the sizes disagree: {sizes}."
                )
    return matrices, {"sample": 1, **counts}


def _restore(name: str, part: Part, ls: Any) -> None:
    state = as_fields(ls, name, "ls")
    if "step" in state:
        part.updates = as_number(state["step"], name, "ls.step")
    if name == "learngdm" and "dw" in state:
        previous = as_matrix(state["dw"], name, "ls.dw").T
        if previous.shape != part.step.shape:
            raise ValueError(f"{name}: ls comes from a gw of another size. Start with an empty ls.")
        part.step[:], part.updates = previous, 1.0


def _state(name: str, part: Part) -> Any:
    if name == "learngdm":
        return Struct(dw=part.step.T)
    if name == "learnsom":
        return Struct(step=part.updates, nd_max=part.largest_distance)
    return Struct(step=part.updates) if name == "learnsomb" else np.zeros((0, 0))


_BACKPROPAGATION = "Rumelhart, Hinton and Williams (1986), Nature 323, 533-536."
_ROSENBLATT = "Rosenblatt (1958), Psychological Review 65, 386-408."
_HEBB = "Hebb (1949), The Organization of Behavior."
_GROSSBERG = "Grossberg (1982), Studies of Mind and Brain."
_KOHONEN = "Kohonen (1990), The self-organizing map, Proceedings of the IEEE 78, 1464-1480."

learngd = _function(
    "learngd",
    summary="A step of gradient descent.",
    formula="dw = lr * gw",
    example='learngd([], [], [], [], [], [], [], [2, -4], [], [], {"lr": 0.5}, [])',
    result="array([[ 1., -2.]])",
    reference=_BACKPROPAGATION,
)
learngdm = _function(
    "learngdm",
    summary="A step of gradient descent with momentum. The first is a plain step.",
    formula="dw = mc * ls.dw + (1 - mc) * lr * gw",
    example='learngdm(gw=[0, 0], lp={"mc": 0.5}, ls={"dw": [1, -2]})',
    result="array([[ 0.5, -1. ]])",
    reference=_BACKPROPAGATION,
)
learnp = _function(
    "learnp",
    summary="The perceptron rule.",
    formula="dw = e @ p.T",
    example="learnp([], [[1], [2]], [], [], [], [], -1)",
    result="array([[-1., -2.]])",
    reference=_ROSENBLATT,
)
learnpn = _function(
    "learnpn",
    summary="The normalized perceptron rule, in which long inputs count no more than short ones.",
    formula="dw = e @ p.T / sqrt(1 + sum(p**2))",
    example="learnpn(p=[[1], [1], [1]], e=1)",
    result="array([[0.5, 0.5, 0.5]])",
    reference=_ROSENBLATT,
)
learnwh = _function(
    "learnwh",
    summary="The Widrow-Hoff rule, also called the delta rule or least mean squares.",
    formula="dw = lr * e @ p.T",
    example='learnwh(p=[[1], [2]], e=3, lp={"lr": 0.5})',
    result="array([[1.5, 3. ]])",
    reference="Widrow and Hoff (1960), Adaptive switching circuits, IRE WESCON Record 4, 96-104.",
)
learnh = _function(
    "learnh",
    summary="Hebb's rule.",
    formula="dw = lr * a @ p.T",
    example='learnh(p=[[1], [2]], a=1, lp={"lr": 0.5})',
    result="array([[0.5, 1. ]])",
    reference=_HEBB,
)
learnhd = _function(
    "learnhd",
    summary="Hebb's rule with decay.",
    formula="dw = lr * a @ p.T - dr * w",
    example='learnhd(w=[4, 4], p=[[1], [2]], a=1, lp={"lr": 0.5, "dr": 0.25})',
    result="array([[-0.5,  0. ]])",
    reference=_HEBB,
)
learnis = _function(
    "learnis",
    summary="The instar rule: an active neuron's weights move toward the input.",
    formula="dw[i] = lr * a[i] * (p - w[i])",
    example="learnis(w=[1, 1], p=[[3], [5]], a=1)",
    result="array([[1., 2.]])",
    reference=_GROSSBERG,
)
learnos = _function(
    "learnos",
    summary="The outstar rule: an active input's weights move toward the output.",
    formula="dw[i, j] = lr * p[j] * (a[i] - w[i, j])",
    example="learnos(w=[1, 1], p=[[1], [0]], a=5)",
    result="array([[2., 0.]])",
    reference=_GROSSBERG,
)
learnk = _function(
    "learnk",
    summary="Kohonen's rule: the winner's weights move toward the input.",
    formula="dw[i] = lr * (p - w[i]) wherever a[i] is not 0",
    example='learnk(w=[[1], [5]], p=2, a=[[1], [0]], lp={"lr": 0.5}).T',
    result="array([[0.5, 0. ]])",
    reference=_KOHONEN,
)
learncon = _function(
    "learncon",
    summary="The conscience rule for biases, given as w: a neuron that wins often loses bias.",
    formula="dw = exp(1) / ((1 - lr) * exp(1) / w + lr * mean(a)) - w",
    example='learncon(w=[[5], [5]], a=[[1], [0]], lp={"lr": 0.5}).T.round(2)',
    result="array([[-1.48,  5.  ]])",
    reference="DeSieno (1988), Adding a conscience to competitive learning, IEEE ICNN, 117-124.",
)
learnlv1 = _function(
    "learnlv1",
    summary="LVQ1: the winner moves toward a sample of its own class, and away from any other.",
    formula="dw[winner] = lr * (p - w[winner]) if ga is all zero, and otherwise its negative",
    example='learnlv1(w=[[1], [5]], p=2, a=[[1], [0]], ga=[[-1], [1]], lp={"lr": 0.5}).T',
    result="array([[-0.5,  0. ]])",
    reference=_KOHONEN,
)
learnlv2 = _function(
    "learnlv2",
    summary="LVQ2.1: of two neurons that are about equally near, one moves toward the sample.",
    formula="dw = lr * (p - w) for the one whose class is right, and its negative for the other",
    example='learnlv2(w=[[0], [9]], p=4, n=[[-4], [-5]], ga=[[0], [0]], lp={"lr": 0.5}).T',
    result="array([[2. , 2.5]])",
    reference=_KOHONEN,
)
learnsom = _function(
    "learnsom",
    summary="Kohonen's map, one sample at a time. The rate and the neighbourhood shrink.",
    formula="dw[i] = lr * h * (p - w[i]), with h 1 for the winner and 0.5 for its neighbours",
    example="learnsom(w=[[0], [0]], p=10, a=[[1], [0]], d=[[0, 1], [1, 0]]).T",
    result="array([[9. , 4.5]])",
    reference=_KOHONEN,
)
learnsomb = _function(
    "learnsomb",
    summary="Kohonen's batch map. As in MATLAB, a tenth of the wins are left out at random.",
    formula="dw[i] = (the mean of the samples that neuron i and its neighbours win) - w[i]",
    example="learnsomb(w=[[0], [9]], p=[2, 2, 2], a=[[1, 1, 1], [0, 0, 0]], d=[[0, 5], [5, 0]]).T",
    result="array([[2., 0.]])",
    reference=_KOHONEN,
)
