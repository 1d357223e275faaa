"""Learning vector quantization (Kohonen, 1990).

The rules tell a right class from a wrong one by the gradient at the competitive layer's output,
which is zero for every neuron when the network's answer is right.
"""

import numpy as np

from nntoolbox.engine.primitives import PlainMatrix, portable, total
from nntoolbox.engine.rules.formulas.changes import move_toward_inputs
from nntoolbox.engine.rules.formulas.competition import first_maximum
from nntoolbox.engine.rules.formulas.state import Response, RuleState


@portable
def learn_from_winner(state: RuleState, response: Response, inputs: PlainMatrix) -> None:
    """LVQ1: the winner moves toward a sample that it classified rightly, and away otherwise."""
    strengths = response.strengths[: len(inputs)]
    for sample in range(len(inputs)):
        is_right = total(np.abs(response.output_gradients[sample])) == 0.0
        rate = state.settings.rate if is_right else -state.settings.rate
        strengths[sample][:] = np.where(response.outputs[sample] == 0.0, 0.0, rate)
    move_toward_inputs(inputs, strengths, state.weights, state.learned)


@portable
def learn_from_two_nearest(state: RuleState, response: Response, inputs: PlainMatrix) -> None:
    """LVQ2.1: near the border between two neurons, one moves toward the sample and one away.

    As in MATLAB, and unlike in the textbook, the two may belong to the same class.
    """
    rate, window, numbers = state.settings.rate, state.settings.window, response.numbers
    strengths = response.strengths[: len(inputs)]
    for sample in range(len(inputs)):
        n, gradient = response.net_inputs[sample], response.output_gradients[sample]
        strength = strengths[sample]
        first = first_maximum(n)
        strength[:] = np.where(numbers == float(first), -np.inf, n)
        second = first_maximum(strength)
        strength[:] = 0.0
        near_border = abs(n[first]) / abs(n[second]) > (1.0 - window) / (1.0 + window)
        if first != second and near_border and abs(gradient[first]) == abs(gradient[second]):
            strength[first] = rate if gradient[first] == 0.0 else -rate
            strength[second] = -strength[first]
    move_toward_inputs(inputs, strengths, state.weights, state.learned)
