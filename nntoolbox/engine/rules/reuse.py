"""Reuse the layout of a small run for later runs of the same shape.

A layout takes about 0.3 ms, which is more than a small network needs for its whole training. It
counts where a script trains again and again, and where a controller adapts to one sample a call.
"""

from collections.abc import Hashable, Iterator, Sequence
from contextlib import contextmanager

import numpy as np

from nntoolbox.engine.graph import Floats
from nntoolbox.engine.pool import Pool
from nntoolbox.engine.rules.formulas import constants
from nntoolbox.engine.rules.layout.tight_loops import is_one_hot
from nntoolbox.engine.rules.task import LearningTask
from nntoolbox.engine.rules.training import Measurement, RuleTraining
from nntoolbox.engine.selection import selected_engine
from nntoolbox.engine.signals import Examples

LARGEST_KEPT = 100_000  # numbers in one array; larger runs spend little of their time on layout

_pool: Pool[RuleTraining] = Pool()


@contextmanager
def training_for(
    task: LearningTask,
    sets: Sequence[Examples | None],
    weights: Floats,
    measurement: Measurement,
    records_outputs: bool = False,
) -> Iterator[RuleTraining]:
    """A `RuleTraining` with these arguments, for one run inside the block."""
    examples, *held_out = sets
    assert examples is not None
    layout = None if any(held_out) else layout_key(task, examples, weights)
    key = layout, measurement, records_outputs, selected_engine()
    if training := _pool.take_out(key):
        training.start_again(examples, weights)
    else:
        training = RuleTraining(task, sets, weights, measurement, records_outputs)
    yield training
    if layout and training.compiled:
        _pool.put_away(key, training)


def layout_key(task: LearningTask, examples: Examples, weights: Floats) -> Hashable:
    """All that `Layout.refill` does not replace, or None if the layout cannot be reused."""
    (signals, targets, error_weights), graph = examples, task.graph
    widest = max([1, *(max(block.shape) for block in graph.blocks)])
    if widest * max(widest, signals.columns) > LARGEST_KEPT:
        return None
    if error_weights is not None or graph.output_size < len(targets) or np.isnan(targets).any():
        return None
    # A kept task keeps its map's distances alive, so no other array can get their identity.
    rules = [
        (one.kind, *one.settings.items(), id(one.distances), one.penalized) for one in task.rules
    ]
    classes = None
    if len(graph.layers) == 2 and task.rules and task.rules[-1].kind == constants.FIXED:
        classes = graph.split(weights)[-1].tobytes(), is_one_hot(targets.T)
    output_map = task.objective.output_map
    return (
        *rules,
        task._replace(rules=(), objective=task.objective._replace(output_map=None)),
        output_map and (output_map.scale.tobytes(), output_map.offset.tobytes()),
        (signals.steps, signals.series, len(signals.layer_states)),
        classes,
    )
