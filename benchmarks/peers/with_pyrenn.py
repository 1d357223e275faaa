"""pyrenn's Levenberg-Marquardt."""

import contextlib
import io

import pyrenn

from benchmarks.peers import Job
from benchmarks.workloads import Workload


def prepare(workload: Workload, epochs: int) -> Job:
    p, t = workload.data

    def train() -> tuple[int, float]:
        net = pyrenn.CreateNN([workload.inputs, *workload.sizes])
        with contextlib.redirect_stdout(io.StringIO()):
            errors = pyrenn.train_LM(p, t, net, k_max=epochs, E_stop=0)["ErrorHistory"]
        return len(errors), errors[-1] / t.size

    return train
