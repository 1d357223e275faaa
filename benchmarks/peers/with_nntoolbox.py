"""nntoolbox itself, through its public interface. The time includes all of `train`."""

import numpy as np

import nntoolbox as nn
from benchmarks.peers import Job
from benchmarks.workloads import Workload


def network(workload: Workload) -> nn.Network:
    p, t = workload.data
    make = nn.newcf if workload.cascade else nn.newff
    transfers = [workload.hidden] * (len(workload.sizes) - 1) + ["purelin"]
    if workload.modern:
        nn.rng(0)
        net = make(p, t, workload.sizes[:-1], transfers, workload.trainer)
        net.divideFcn = "divideind"
        net.divideParam.trainInd = np.arange(workload.training_samples) + 1
        net.divideParam.valInd = np.arange(workload.training_samples, workload.samples) + 1
        net.trainParam.max_fail = 1e9
        net.trainParam.showWindow = False
    else:
        net = make(nn.minmax(p), workload.sizes, transfers, workload.trainer)
    net.trainParam.show, net.trainParam.min_grad = np.nan, 0
    start = [part for weights, biases in workload.start for part in (biases, weights.T)]
    return nn.setwb(net, np.concatenate(start, axis=None))


def prepare(workload: Workload, epochs: int) -> Job:
    net, (p, t) = network(workload), workload.data
    net.trainParam.epochs = epochs

    def train() -> tuple[int, float]:
        _, tr = nn.train(net, p, t)
        return tr.num_epochs, tr.perf[-1]

    return train
