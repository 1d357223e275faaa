"""Networks with memory: an epoch beside the peers, long series, and a controller's single step."""

import contextlib
import io
import tracemalloc
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

import numpy as np

import nntoolbox as nn
from benchmarks.peers import Job
from benchmarks.series import SeriesWorkload
from benchmarks.timing import fastest, print_table

SHAPES = [
    SeriesWorkload(closed_loop=True, trainer=""),
    SeriesWorkload(True, "", steps=3000, hidden=20, delays=4, inputs=3, outputs=2),
    SeriesWorkload(closed_loop=False, trainer="", delays=1),
    SeriesWorkload(False, "", steps=400, hidden=15, delays=2, inputs=4, outputs=2),
]


def _network(workload: SeriesWorkload, scaled: bool = False) -> tuple[nn.Network, list[Any]]:
    """The network at the workload's starting weights, and `train`'s other arguments."""
    x, t = (nn.con2seq(matrix) for matrix in workload.data)
    delays = np.arange(workload.delays) + 1
    if workload.closed_loop:
        net = nn.narxnet(delays, delays, workload.hidden, "closed", workload.trainer)
        inputs, input_states, _, targets = nn.preparets(net, x, [], t, nargout=4)
    else:
        net = nn.layrecnet(delays, workload.hidden, workload.trainer)
        inputs, input_states, _, targets = nn.preparets(net, x, t, nargout=4)
    if not scaled:  # so that the peers, which scale nothing, solve the same problem
        net.inputs[1].processFcns = net.outputs[2].processFcns = []
    net = nn.setwb(nn.configure(net, inputs, targets), np.concatenate(workload.start, axis=None))
    net.divideFcn = ""
    net.trainParam.showWindow, net.trainParam.min_grad = False, 0
    return net, [inputs, targets, input_states]


def _ours(workload: SeriesWorkload, epochs: int) -> Job:
    net, arguments = _network(workload)
    net.trainParam.epochs = epochs

    def train() -> tuple[int, float]:
        _, tr = nn.train(net, *arguments)
        return tr.num_epochs, tr.perf[-1]

    return train


def _pyrenn(workload: SeriesWorkload, epochs: int) -> Job:
    import pyrenn

    sizes = [workload.inputs, workload.hidden, workload.outputs]
    delays = list(range(1, workload.delays + 1))
    wiring = {"dIn": delays, "dOut": delays} if workload.closed_loop else {"dIntern": delays}

    def train() -> tuple[int, float]:
        net = pyrenn.CreateNN(sizes, **wiring)
        with contextlib.redirect_stdout(io.StringIO()):
            errors = pyrenn.train_LM(*workload.data, net, k_max=epochs, E_stop=0)["ErrorHistory"]
        return len(errors), errors[-1] / workload.data[1].size

    return train


def _epoch_rows() -> Iterator[list[Any]]:
    from benchmarks.peers import recurrent_jax

    for trainer, count in (("trainrp", 200), ("trainlm", 8)):
        for shape in SHAPES:
            workload = replace(shape, trainer=trainer)
            jobs = {"ours": _ours(workload, count), "JAX": recurrent_jax.prepare(workload, count)}
            if trainer == "trainlm" and shape.outputs == 1:  # it takes minutes on the others
                jobs["pyrenn"] = _pyrenn(workload, 1)
            made = {name: job()[0] for name, job in jobs.items()}
            taken = fastest(jobs, rounds=3, patience=2.0)
            ours, *peers = (1e6 * taken[name] / made[name] for name in jobs)
            yield [workload, ours, *[*peers, ""][:2], f"**{min(peers) / ours:.1f}×**"]


def epochs() -> None:
    header = ["network", "nntoolbox", "JAX", "pyrenn", "lead"]
    print_table("Networks with memory, µs an epoch", header, _epoch_rows())


def _whole_job(workload: SeriesWorkload) -> Callable[[], Any]:
    """From NumPy arrays, by `con2seq` and `preparets`, through ten epochs, to the outputs."""

    def job() -> Any:
        net, (inputs, targets, states) = _network(workload, scaled=True)
        net.trainParam.epochs = 10
        return nn.sim(nn.train(net, inputs, targets, states), inputs, states)

    return job


def _length_rows() -> Iterator[list[Any]]:
    for shape, trainer in ((SHAPES[0], "trainrp"), (SHAPES[0], "trainlm"), (SHAPES[2], "trainlm")):
        for steps in (10_000, 100_000):
            workload = replace(shape, trainer=trainer, steps=steps)
            job = _whole_job(workload)
            seconds = fastest({"": job}, rounds=2)[""]
            tracemalloc.start()
            job()
            peak = tracemalloc.get_traced_memory()[1]
            tracemalloc.stop()
            yield [workload, 1e6 * seconds / steps, peak / steps]


def lengths() -> None:
    header = ["network", "µs a step", "bytes a step"]
    print_table("Long series: preparing, ten epochs and `sim`", header, _length_rows())


def _control_loop(workload: SeriesWorkload, calls: int) -> Callable[[], None]:
    net, (_, _, first_states) = _network(workload, scaled=True)

    def loop() -> None:
        input_states, layer_states = first_states, None
        for _ in range(calls):
            measured = nn.Cell([np.full((workload.inputs, 1), 0.5)])
            _, input_states, layer_states = nn.sim(
                net, measured, input_states, layer_states, nargout=3
            )

    return loop


def single_steps() -> None:
    calls, shapes = 500, [replace(shape, trainer="trainlm", steps=50) for shape in SHAPES]
    times = fastest({str(one).split(", 50")[0]: _control_loop(one, calls) for one in shapes})
    rows = [[name, 1e6 * seconds / calls] for name, seconds in times.items()]
    print_table("One step through `sim`, with its states", ["network", "µs a call"], rows)
