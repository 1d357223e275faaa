"""How many gradients a training takes, which the public interface does not tell."""

import functools
from unittest import mock

from benchmarks.peers import with_nntoolbox
from benchmarks.workloads import Workload
from nntoolbox.engine.dense.batch import Batch
from nntoolbox.engine.objective import VALUE
from nntoolbox.engine.primitives import Vector
from nntoolbox.engine.selection import pinned_engine


@functools.cache
def evaluations(workload: Workload, epochs: int) -> float:
    """Gradients or Jacobians in a compiled run, from their rate in the NumPy engine."""
    orders, sum_losses = [], Batch.sum_losses

    def counted(batch: Batch, weights: Vector, order: int, gradient: Vector) -> float:
        orders.append(order)
        return sum_losses(batch, weights, order, gradient)

    compiled_epochs, _ = with_nntoolbox.prepare(workload, epochs)()
    with mock.patch.object(Batch, "sum_losses", counted), pinned_engine("numpy"):
        made, _ = with_nntoolbox.prepare(workload, epochs)()
    return (len(orders) - orders.count(VALUE)) / made * compiled_epochs
