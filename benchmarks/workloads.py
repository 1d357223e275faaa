"""The training jobs that are timed: data, a shape and one start that every contender shares."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]


@dataclass(frozen=True)
class Workload:
    inputs: int
    sizes: tuple[int, ...]  # of all layers
    samples: int
    trainer: str = "trainrp"
    hidden: str = "tansig"
    cascade: bool = False
    modern: bool = False  # scaling and a validation set
    name: str = ""

    def __str__(self) -> str:
        shape = "-".join(map(str, (self.inputs, *self.sizes)))
        notes = [
            *(["logsig"] if self.hidden == "logsig" else []),
            *(["cascade"] if self.cascade else []),
            *(["scaled, validated"] if self.modern else []),
        ]
        return ", ".join([f"{self.name} {shape}".strip(), f"Q={self.samples}", *notes])

    @cached_property
    def data(self) -> tuple[Floats, Floats]:
        """Noisy targets. Two samples share their inputs, so no run ends by reaching zero error."""
        random = np.random.default_rng(0)
        p = random.uniform(-1, 1, (self.inputs, self.samples))
        p[:, 0] = p[:, 1]
        mixed = random.normal(size=(self.sizes[-1], self.inputs)) @ p / np.sqrt(self.inputs)
        return p, np.sin(3 * mixed) + 0.1 * random.normal(size=mixed.shape)

    @cached_property
    def start(self) -> list[tuple[Floats, Floats]]:
        """Each layer's weights and biases."""
        random = np.random.default_rng(1)
        layers = []
        for index, size in enumerate(self.sizes):
            earlier = (self.inputs, *self.sizes[:index])
            fan_in = sum(earlier) if self.cascade else earlier[-1]
            weights = random.uniform(-2, 2, (size, fan_in)) / np.sqrt(fan_in)
            layers.append((weights, random.uniform(-1, 1, (size, 1))))
        return layers

    @property
    def training_samples(self) -> int:
        """The first so many train, and the rest validate."""
        return self.samples - self.samples // 5 if self.modern else self.samples

    @property
    def weight_count(self) -> int:
        return sum(weights.size + biases.size for weights, biases in self.start)

    @cached_property
    def prepared(self) -> tuple[Floats, Floats, Floats, Floats]:
        """Inputs and targets for training, then for validation, scaled once for the peers."""
        p, t = (_scaled(values) if self.modern else values for values in self.data)
        cut = self.training_samples
        return p[:, :cut].copy(), t[:, :cut].copy(), p[:, cut:].copy(), t[:, cut:].copy()


def _scaled(values: Floats) -> Floats:
    low, high = values.min(axis=1, keepdims=True), values.max(axis=1, keepdims=True)
    return 2 * (values - low) / (high - low) - 1


RPROP = (
    Workload(2, (3, 1), 4, name="tiny"),
    Workload(2, (20, 2), 15, name="paper"),
    Workload(8, (10, 1), 200, name="small"),
    Workload(24, (25, 4), 1500, name="medium"),
    Workload(64, (128, 10), 20000, name="large"),
)
TINY, PAPER, SMALL, MEDIUM, LARGE = RPROP
# Wide networks on few samples.
WIDE = [Workload(15, (31, 3), 9), Workload(30, (40, 1), 20), Workload(100, (40, 10), 40)]
LEVENBERG = (
    Workload(1, (10, 1), 100, "trainlm"),
    Workload(8, (10, 1), 200, "trainlm"),
    Workload(2, (5, 1), 1900, "trainlm"),
    Workload(13, (30, 3), 5000, "trainlm"),
)


def drawn(seed: int, count: int = 16) -> list[Workload]:
    """Shapes at random, from the sizes that public scripts use; every second one for trainlm."""
    random = np.random.default_rng(seed)

    def between(low: int, high: int) -> int:
        return round(np.exp(random.uniform(np.log(low), np.log(high))))

    return [
        Workload(
            inputs=between(1, 30),
            sizes=(
                *(between(3, 40 // depth + 5) for _ in range(depth)),
                1 if random.random() < 0.5 else between(2, 12),
            ),
            samples=between(14, 4000),
            trainer=("trainrp", "trainlm")[index % 2],
            hidden="logsig" if random.random() < 0.3 else "tansig",
            cascade=random.random() < 0.2,
            modern=random.random() < 0.5,
        )
        for index, depth in enumerate(random.choice([1, 2, 3], count, p=[0.5, 0.3, 0.2]).tolist())
    ]
