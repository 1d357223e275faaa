"""What ``help(learnp)`` and its siblings show: the formula, an example and the reference."""

from typing import NamedTuple

from nntoolbox.toolbox.functions.learning_rules import RULES


class Help(NamedTuple):
    summary: str
    formula: str
    example: str
    result: str
    reference: str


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
    >>> from nntoolbox import {name}
    >>> {example}
    {result}

    References
    ----------
    {reference}
    """

_BACKPROPAGATION = "Rumelhart, Hinton and Williams (1986), Nature 323, 533-536."
_ROSENBLATT = "Rosenblatt (1958), Psychological Review 65, 386-408."
_HEBB = "Hebb (1949), The Organization of Behavior."
_GROSSBERG = "Grossberg (1982), Studies of Mind and Brain."
_KOHONEN = "Kohonen (1990), The self-organizing map, Proceedings of the IEEE 78, 1464-1480."

_HELP = {
    "learngd": Help(
        summary="A step of gradient descent.",
        formula="dw = lr * gw",
        example='learngd([], [], [], [], [], [], [], [2, -4], [], [], {"lr": 0.5}, [])',
        result="array([[ 1., -2.]])",
        reference=_BACKPROPAGATION,
    ),
    "learngdm": Help(
        summary="A step of gradient descent with momentum. The first is a plain step.",
        formula="dw = mc * ls.dw + (1 - mc) * lr * gw",
        example='learngdm(gw=[0, 0], lp={"mc": 0.5}, ls={"dw": [1, -2]})',
        result="array([[ 0.5, -1. ]])",
        reference=_BACKPROPAGATION,
    ),
    "learnp": Help(
        summary="The perceptron rule.",
        formula="dw = e @ p.T",
        example="learnp([], [[1], [2]], [], [], [], [], -1)",
        result="array([[-1., -2.]])",
        reference=_ROSENBLATT,
    ),
    "learnpn": Help(
        summary="The normalized perceptron rule, in which a long input counts no more.",
        formula="dw = e @ p.T / sqrt(1 + sum(p**2))",
        example="learnpn(p=[[1], [1], [1]], e=1)",
        result="array([[0.5, 0.5, 0.5]])",
        reference=_ROSENBLATT,
    ),
    "learnwh": Help(
        summary="The Widrow-Hoff rule, also called the delta rule or least mean squares.",
        formula="dw = lr * e @ p.T",
        example='learnwh(p=[[1], [2]], e=3, lp={"lr": 0.5})',
        result="array([[1.5, 3. ]])",
        reference="Widrow and Hoff (1960), IRE WESCON Convention Record 4, 96-104.",
    ),
    "learnh": Help(
        summary="Hebb's rule.",
        formula="dw = lr * a @ p.T",
        example='learnh(p=[[1], [2]], a=1, lp={"lr": 0.5})',
        result="array([[0.5, 1. ]])",
        reference=_HEBB,
    ),
    "learnhd": Help(
        summary="Hebb's rule with decay.",
        formula="dw = lr * a @ p.T - dr * w",
        example='learnhd(w=[4, 4], p=[[1], [2]], a=1, lp={"lr": 0.5, "dr": 0.25})',
        result="array([[-0.5,  0. ]])",
        reference=_HEBB,
    ),
    "learnis": Help(
        summary="The instar rule: an active neuron's weights move toward the input.",
        formula="dw[i] = lr * a[i] * (p - w[i])",
        example="learnis(w=[1, 1], p=[[3], [5]], a=1)",
        result="array([[1., 2.]])",
        reference=_GROSSBERG,
    ),
    "learnos": Help(
        summary="The outstar rule: an active input's weights move toward the output.",
        formula="dw[i, j] = lr * p[j] * (a[i] - w[i, j])",
        example="learnos(w=[1, 1], p=[[1], [0]], a=5)",
        result="array([[2., 0.]])",
        reference=_GROSSBERG,
    ),
    "learnk": Help(
        summary="Kohonen's rule: the winner's weights move toward the input.",
        formula="dw[i] = lr * (p - w[i]) wherever a[i] is not 0",
        example='learnk(w=[[1], [5]], p=2, a=[[1], [0]], lp={"lr": 0.5}).T',
        result="array([[0.5, 0. ]])",
        reference=_KOHONEN,
    ),
    "learncon": Help(
        summary="The conscience rule for biases, given as w: a neuron that wins often loses bias.",
        formula="dw = exp(1) / ((1 - lr) * exp(1) / w + lr * mean(a)) - w",
        example='learncon(w=[[5], [5]], a=[[1], [0]], lp={"lr": 0.5}).T.round(2)',
        result="array([[-1.48,  5.  ]])",
        reference="DeSieno (1988), Adding a conscience to competitive learning, IEEE ICNN.",
    ),
    "learnlv1": Help(
        summary="LVQ1: the winner moves toward a sample of its own class, and away from any other.",
        formula="dw[winner] = lr * (p - w[winner]) if ga is all zero, and otherwise its negative",
        example='learnlv1(w=[[1], [5]], p=2, a=[[1], [0]], ga=[[-1], [1]], lp={"lr": 0.5}).T',
        result="array([[-0.5,  0. ]])",
        reference=_KOHONEN,
    ),
    "learnlv2": Help(
        summary="LVQ2.1: of two neurons about equally near, one moves toward the sample.",
        formula="dw = lr * (p - w) for the one of the right class, and the negative for the other",
        example='learnlv2(w=[[0], [9]], p=4, n=[[-4], [-5]], ga=[[0], [0]], lp={"lr": 0.5}).T',
        result="array([[2. , 2.5]])",
        reference=_KOHONEN,
    ),
    "learnsom": Help(
        summary="Kohonen's map, one sample at a time. The rate and the neighbourhood shrink.",
        formula="dw[i] = lr * h * (p - w[i]), with h 1 for the winner and 0.5 for its neighbours",
        example="learnsom(w=[[0], [0]], p=10, a=[[1], [0]], d=[[0, 1], [1, 0]]).T",
        result="array([[9. , 4.5]])",
        reference=_KOHONEN,
    ),
    "learnsomb": Help(
        summary="Kohonen's batch map. As in MATLAB, a tenth of the wins are left out at random.",
        formula="dw[i] = (the mean of the samples that neuron i and its neighbours win) - w[i]",
        example="learnsomb(w=[[0], [9]], p=[2, 2], a=[[1, 1], [0, 0]], d=[[0, 5], [5, 0]]).T",
        result="array([[2., 0.]])",
        reference=_KOHONEN,
    ),
}


def docstring(name: str) -> str:
    rule = RULES[name]
    defaults = ", ".join(f"{field} {value}" for field, value in rule.defaults.items()) or "none"
    reads = ", ".join(rule.reads.split())
    return _DOCSTRING.format(name=name, defaults=defaults, reads=reads, **_HELP[name]._asdict())
