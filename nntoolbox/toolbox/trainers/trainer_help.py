"""What ``help(trainlm)`` and its siblings show: the formula, the parameters and the reference."""

import textwrap
from typing import NamedTuple

from nntoolbox.toolbox.trainers import trainer_defaults


class Help(NamedTuple):
    method: str
    formula: str
    reference: str


_BACKPROPAGATION = (
    "D. E. Rumelhart, G. E. Hinton and R. J. Williams (1986). Learning representations by "
    "back-propagating errors. Nature 323, 533-536."
)
_ADAPTIVE_RATE = (
    "T. P. Vogl, J. K. Mangis, A. K. Rigler, W. T. Zink and D. L. Alkon (1988). Accelerating the "
    "convergence of the back-propagation method. Biological Cybernetics 59, 257-263."
)
_JUDGEMENT = """
    If f(x')/f(x) > max_perf_inc, x stays and lr is multiplied by lr_dec.
    Otherwise x becomes x', and if f fell, lr is multiplied by lr_inc."""
_SEARCH = """
    The function searchFcn then finds how far to go along d. The first direction
    is -g, and so is any direction that would not lead downhill."""

_HELP = {
    "traingd": Help("gradient descent", "x ← x - lr·g", _BACKPROPAGATION),
    "traingdm": Help(
        "gradient descent with momentum",
        """v ← mc·v - (1 - mc)·lr·g
    x ← x + v
    The step v starts at -lr·g, not at zero.""",
        _BACKPROPAGATION,
    ),
    "traingda": Help(
        "gradient descent with an adaptive learning rate",
        f"x' = x - lr·g{_JUDGEMENT}",
        _ADAPTIVE_RATE,
    ),
    "traingdx": Help(
        "gradient descent with momentum and an adaptive learning rate",
        f"""v ← mc·v - (1 - mc)·lr·g
    x' = x + v{_JUDGEMENT}
    The step v starts at -lr·g, and starts there again after each rejected trial.""",
        _ADAPTIVE_RATE,
    ),
    "trainrp": Help(
        "resilient back-propagation",
        """x ← x - Δ·sign(g)
    Each weight has its own step Δ. It is multiplied by delt_inc where g has kept
    its sign since the last epoch, and by delt_dec where the sign has changed.""",
        "M. Riedmiller and H. Braun (1993). A direct adaptive method for faster backpropagation "
        "learning: the RPROP algorithm. IEEE International Conference on Neural Networks, 586-591.",
    ),
    "trainlm": Help(
        "the Levenberg-Marquardt method",
        """x' = x - (JᵀJ + mu·I)⁻¹·Jᵀe
    Here e holds the N errors, and J is their Jacobian. Until f(x') < f(x), mu is
    multiplied by mu_inc. Then x becomes x', and mu is multiplied by mu_dec.
    From R2012b on, JᵀJ and Jᵀe are first divided by N if performFcn is mse.""",
        "M. T. Hagan and M. B. Menhaj (1994). Training feedforward networks with the Marquardt "
        "algorithm. IEEE Transactions on Neural Networks 5, 989-993.",
    ),
    "trainbr": Help(
        "Levenberg-Marquardt with Bayesian regularization",
        """x' = x - (β·JᵀJ + (mu + α)·I)⁻¹·(β·Jᵀe + α·x)
    Here e holds the N errors, and J is their Jacobian. As in trainlm, mu grows until
    β·f + α·Σx² falls. After the step, γ counts the weights that the data determine:
    γ = n - α·trace((β·JᵀJ + α·I)⁻¹),  α = γ/(2·Σx²),  β = (N - γ)/(2·f)""",
        "F. D. Foresee and M. T. Hagan (1997). Gauss-Newton approximation to Bayesian learning. "
        "IEEE International Conference on Neural Networks, 1930-1935.",
    ),
    "trainscg": Help(
        "scaled conjugate gradients",
        """x' = x - d·(d·g)/δ
    δ is the curvature along the conjugate direction d, plus lambda·‖d‖². The trial is
    taken unless f rises. lambda falls if f drops as predicted, and rises if it does not.""",
        "M. F. Møller (1993). A scaled conjugate gradient algorithm for fast supervised learning. "
        "Neural Networks 6, 525-533.",
    ),
    "trainbfg": Help(
        "the BFGS quasi-Newton method",
        f"""B ← B - (B·s)(B·s)ᵀ/(s·B·s) + y·yᵀ/(y·s)
    d = -B⁻¹·g
    Here s is the last step, y is the change that it made in g, and B starts as I.{_SEARCH}""",
        "J. E. Dennis and R. B. Schnabel (1983). Numerical Methods for Unconstrained Optimization "
        "and Nonlinear Equations. Prentice-Hall.",
    ),
    "trainoss": Help(
        "the one-step secant method",
        f"""d = -g + A·s + C·y
    C = (s·g)/(s·y),  A = (y·g)/(s·y) - C·(1 + (y·y)/(s·y))
    Here s is the last step, and y is the change that it made in g. Every n epochs,
    d starts again from -g.{_SEARCH}""",
        "R. Battiti (1992). First- and second-order methods for learning: between steepest descent "
        "and Newton's method. Neural Computation 4, 141-166.",
    ),
    "traincgf": Help(
        "Fletcher-Reeves conjugate gradients",
        f"""d ← -g + d·(g·g)/(h·h)
    Here h is the last epoch's gradient. Every n epochs, d starts again from -g.{_SEARCH}""",
        "R. Fletcher and C. M. Reeves (1964). Function minimization by conjugate gradients. "
        "The Computer Journal 7, 149-154.",
    ),
    "traincgp": Help(
        "Polak-Ribiere conjugate gradients",
        f"""d ← -g + d·((g - h)·g)/(h·h)
    Here h is the last epoch's gradient. Every n epochs, d starts again from -g.{_SEARCH}""",
        "E. Polak and G. Ribière (1969). Note sur la convergence de méthodes de directions "
        "conjuguées. Revue française d'informatique et de recherche opérationnelle 3, 35-43.",
    ),
    "traincgb": Help(
        "conjugate gradients with Powell-Beale restarts",
        f"""d ← -g + d·(g·y)/(d·y) + D·(g·Y)/(D·Y)
    Here y is the last change of g, and D and Y are the d and y of the latest restart.
    A restart comes when two gradients in a row are far from orthogonal.{_SEARCH}""",
        "M. J. D. Powell (1977). Restart procedures for the conjugate gradient method. "
        "Mathematical Programming 12, 241-254.",
    ),
}

_FORMULA = "With the n weights x, the performance f and its gradient g, one epoch is::"

# The trainers that apply the learning functions differ only in the order of the samples.
_ORDERS = {
    "trainb": "An epoch is one update, from all samples together.",
    "trainbu": "An epoch is one update, from all samples together. No performance is measured.",
    "trainc": "An epoch has an update for each sample, in the order given.",
    "trainr": "An epoch has as many updates as samples, each from one sample chosen at random.",
    "trainru": "An epoch has an update for each sample, in random order, and measures nothing.",
    "trains": "An epoch has an update for each step of a sequence, as in `adapt`.",
}
_OWN_RATES = (
    "Each weight and bias follows its own ``learnFcn``, so a learning rate is set as in "
    "``net.inputWeights[1, 1].learnParam.lr = 0.1``."
)

_MEANINGS = {
    "showWindow": "Whether a long run shows a progress bar.",
    "showCommandLine": "Whether to print progress lines.",
    "show": "The epochs between two progress lines.",
    "epochs": "The most updates to make.",
    "time": "The most seconds to train.",
    "goal": "The performance at which to stop.",
    "min_grad": "The size of the gradient at which to stop.",
    "max_fail": "How often the validation error may be above its lowest value.",
    "lr": "The learning rate at the start.",
    "mc": "The momentum: the share of the last step that is kept.",
    "lr_inc": "The factor for lr after the error fell.",
    "lr_dec": "The factor for lr after a rejected trial.",
    "max_perf_inc": "The largest ratio of the new error to the old that is accepted.",
    "delt_inc": "The factor for a step whose gradient kept its sign.",
    "delt_dec": "The factor for a step whose gradient changed its sign.",
    "delta0": "Each weight's step at the start.",
    "deltamax": "The largest step.",
    "mu": "The damping at the start.",
    "mu_dec": "The factor for mu after a step was taken.",
    "mu_inc": "The factor for mu after a failed trial.",
    "mu_max": "The damping at which to stop.",
    "sigma": "The distance at which the curvature is measured.",
    "lambda": "The damping at the start.",
    "searchFcn": "The line search: srchbac (backtracking) or srchcha (Charalambous).",
    "scale_tol": "srchcha ends when its interval is shorter than delta/scale_tol.",
    "alpha": "The share of the predicted fall that a step must achieve.",
    "beta": "The share of the first slope that may remain after a step.",
    "delta": "The shortest first stride of srchcha.",
    "gama": "How near to the ends of its interval srchcha may try a point.",
    "low_lim": "The smallest factor by which srchbac shortens a step.",
    "up_lim": "The largest factor by which srchbac shortens a step.",
    "max_step": "The length to which srchbac may lengthen a step.",
    "min_step": "The length at which a search stops shortening a step.",
    "bmax": "Accepted, and without effect.",
}

_TEMPLATE = """Train a copy of a network by {method}.

{epoch}

``{name}(net, p, t)`` is `train` with ``net.trainFcn = "{name}"``, and takes the same
arguments. A network that names another trainer starts from this one's default parameters.

Other Parameters
----------------
These are fields of ``net.trainParam``, with their defaults from R2012b on.
``{name}("pdefaults")`` gives those of the release in use.

{parameters}
{references}
Examples
--------
>>> from nntoolbox import feedforwardnet, {name}
>>> net, tr = {name}(feedforwardnet(2), [0, 1, 2, 3], [0, 1, 4, 9])
>>> tr.trainFcn
'{name}'
"""


def docstring(name: str) -> str:
    if name in _ORDERS:
        method, references = "the learning function of each weight and bias", ""
        epoch = textwrap.fill(f"{_ORDERS[name]} {_OWN_RATES}", 88)
    else:
        method, formula, reference = _HELP[name]
        epoch = f"{_FORMULA}\n\n    {formula}"
        references = f"\nReferences\n----------\n{textwrap.fill(reference, 88)}\n"
    parameters = [
        f"{field} : {_default_text(default)}\n    {_MEANINGS[field]}"
        for field, default in trainer_defaults.MODERN[name].items()
    ]
    return _TEMPLATE.format(
        name=name,
        method=method,
        epoch=epoch,
        parameters="\n".join(parameters),
        references=references,
    )


def _default_text(value: object) -> str:
    if isinstance(value, float):
        return f"default {value:g}"
    return f"default {value!r}"
