"""scikit-learn, which has no Rprop: full-batch momentum costs the same gradient."""

import warnings

from sklearn.neural_network import MLPRegressor

from benchmarks.peers import Job
from benchmarks.workloads import Workload


def prepare(workload: Workload, epochs: int) -> Job:
    p, t = (values.T.copy() for values in workload.data)
    model = MLPRegressor(
        hidden_layer_sizes=workload.sizes[:-1],
        activation="tanh",
        solver="sgd",
        batch_size=workload.samples,
        shuffle=False,
        max_iter=epochs,
        n_iter_no_change=epochs,
        nesterovs_momentum=False,
        random_state=0,
    )

    def train() -> tuple[int, float]:
        with warnings.catch_warnings(action="ignore"):
            model.fit(p, t.squeeze())
        return model.n_iter_, 2 * model.loss_

    return train
