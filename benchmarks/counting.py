"""How many gradients a training takes, which the public interface does not tell."""

import functools
from unittest import mock

from benchmarks.peers import with_nntoolbox
from benchmarks.workloads import Workload
from nntoolbox.engine import evaluation
from nntoolbox.engine.batch import VALUE, Batch


@functools.cache
def evaluations(workload: Workload, epochs: int) -> float:
    """Gradients or Jacobians in a compiled run, from their rate in the NumPy tier."""
    orders, sum_parts = [], evaluation.sum_parts

    def counted(batch: Batch) -> None:
        orders.append(batch.order)
        sum_parts(batch)

    compiled_epochs, _ = with_nntoolbox.prepare(workload, epochs)()
    with mock.patch.object(evaluation, "sum_parts", counted):
        made, _ = with_nntoolbox.prepare(workload, epochs, "numpy")()
    return (len(orders) - orders.count(VALUE)) / made * compiled_epochs
