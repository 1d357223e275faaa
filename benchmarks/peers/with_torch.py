"""PyTorch in eager mode, with whichever of its optimisers is asked for."""

import torch

from benchmarks.peers import Job
from benchmarks.workloads import Workload


def prepare(workload: Workload, epochs: int, rprop: bool = False) -> Job:
    p, t = (torch.tensor(values.T.copy()) for values in workload.data)

    def train() -> tuple[int, float]:
        layers = [
            (torch.tensor(weights, requires_grad=True), torch.tensor(b[:, 0], requires_grad=True))
            for weights, b in workload.start
        ]
        parameters = [part for layer in layers for part in layer]
        kind = torch.optim.Rprop if rprop else torch.optim.SGD
        optimiser = kind(parameters, lr=0.01, foreach=True)
        for _ in range(epochs):
            optimiser.zero_grad()
            a = p
            for layer in layers[:-1]:
                a = torch.nn.functional.linear(a, *layer).tanh_()
            loss = torch.nn.functional.mse_loss(torch.nn.functional.linear(a, *layers[-1]), t)
            loss.backward()
            optimiser.step()
        return epochs, loss.item()

    return train
