"""neurolab's Rprop."""

import numpy as np

from benchmarks.peers import Job
from benchmarks.workloads import Workload


def prepare(workload: Workload, epochs: int) -> Job:
    # Its last release needs two names that NumPy 2 removed.
    vars(np).update(Inf=np.inf, asfarray=lambda values: np.asarray(values, dtype=float))
    import neurolab

    p, t = (values.T.copy() for values in workload.data)
    transfers = [neurolab.trans.TanSig() for _ in workload.sizes[:-1]] + [neurolab.trans.PureLin()]

    def train() -> tuple[int, float]:
        net = neurolab.net.newff([[-1, 1]] * workload.inputs, list(workload.sizes), transfers)
        for layer, (weights, biases) in zip(net.layers, workload.start, strict=True):
            layer.np["w"][:], layer.np["b"][:] = weights, biases[:, 0]
        errors = neurolab.train.train_rprop(net, p, t, epochs=epochs, show=0, goal=0)
        return len(errors), 2 * errors[-1] / t.size

    return train
