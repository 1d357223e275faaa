"""From a network's learning functions to the task that the engine's driver runs."""

from nntoolbox import spelling
from nntoolbox.engine import losses
from nntoolbox.engine.rules.formulas import constants
from nntoolbox.engine.rules.task import LearningTask, Rule
from nntoolbox.engine.task import Objective
from nntoolbox.messages import NotSupportedError, warn
from nntoolbox.streams import session
from nntoolbox.streams.stream import Stream
from nntoolbox.toolbox.functions import performance
from nntoolbox.toolbox.functions.learning_rules import RULES, engine_settings
from nntoolbox.toolbox.model import neuron_positions
from nntoolbox.toolbox.model.choices import in_force
from nntoolbox.toolbox.model.core import Model
from nntoolbox.toolbox.model.wiring import BIAS, INPUT, Slot

_SUPERVISED = constants.NEED_ERRORS | constants.NEED_GRADIENTS


def is_supervised(model: Model) -> bool:
    """Whether any of the network's learning functions reads the targets."""
    names = {link.learner for link in model.links.values()}
    return any(RULES[name].constant in _SUPERVISED for name in names if name in RULES)


def task_for(model: Model, order: int, caller: str) -> LearningTask:
    """The task for a model that has its sizes."""
    rules = tuple([_rule(model, slot, caller) for slot in model.wiring.slots])
    objective = Objective(losses.SQUARED, output_map=model.output_map())
    if model.performance:
        parameters = in_force(model, "perform", caller)
        objective = performance.objective(model.performance, parameters, objective.output_map)
    graph, release = model.wiring.graph, model.release
    task = LearningTask(graph, rules, order, objective, release.conventions, not release.modern)
    if task.kinds <= {constants.FIXED}:
        warn(
            f"{caller}: no weight or bias has a learnFcn, so nothing is learned. Name one, as in "
            f"net.inputWeights{spelling.braces('1, 1')}.learnFcn = 'learnwh'."
        )
    if task.kinds & constants.NEED_GRADIENTS and not model.performance:
        raise ValueError(
            f"{caller}: the network's learning functions follow the gradient of its performance, "
            "but net.performFcn is empty. Name one, as in net.performFcn = 'mse'."
        )
    return task


def stream_for(model: Model) -> Stream:
    if model.release.modern:
        session.expect_modern()  # for a loaded network, which no constructor has announced
    return session.current()


def _rule(model: Model, slot: Slot, caller: str) -> Rule:
    link, group = model.links[slot], model.learn_group(slot)
    if link.learner not in RULES:
        raise NotSupportedError(f"{caller}: the learnFcn {link.learner!r} is not supported.")
    kind, distances = RULES[link.learner].constant, None
    if kind in constants.NEED_ERRORS and slot.layer not in model.outputs:
        raise ValueError(
            f"{caller}: {_property(slot)}.learnFcn is {link.learner!r}, which needs its layer's "
            f"errors, but layer {slot.layer} has no targets. Use 'learngd' in a hidden layer."
        )
    if kind == constants.CONSCIENCE and slot.kind != BIAS:
        raise ValueError(f"{caller}: learncon is for biases, but {_property(slot)} names it.")
    if kind in constants.NEED_DISTANCES:
        distances = neuron_positions.distances(model.layers[slot.layer - 1])
        if not distances.size:
            layer = f"net.layers{spelling.braces(slot.layer)}"
            raise ValueError(
                f"{caller}: {link.learner} needs the distances between the neurons of layer "
                f"{slot.layer}. Set {layer}.topologyFcn = 'hextop' and "
                f"{layer}.distanceFcn = 'linkdist'."
            )
    if kind == constants.GRADIENT_DESCENT and not link.learns:
        kind = constants.FIXED
    elif link.learner and not link.learns:
        warn(
            f"{caller}: {_property(slot)}.learn is off, but as in MATLAB that does not stop "
            f"{link.learner}. To keep these weights, set {_property(slot)}.learnFcn = ''."
        )
    try:
        parameters = group.in_force(link.learn_parameters)
    except ValueError as error:
        raise ValueError(f"{caller}: {_property(slot)}.{error}") from None
    return Rule(kind, engine_settings(parameters), distances, link.learns)


def _property(slot: Slot) -> str:
    name = {BIAS: "biases", INPUT: "inputWeights"}.get(slot.kind, "layerWeights")
    return f"net.{name}{spelling.braces(slot.subscripts)}"
