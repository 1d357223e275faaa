"""A stream of random numbers, consumed in MATLAB's order."""

import numpy as np
from numpy.typing import NDArray

from nntoolbox.streams.generator import Floats, Generator
from nntoolbox.streams.tape import Tape
from nntoolbox.streams.twister import Twister
from nntoolbox.streams.version5 import ShiftAndCongruence, SubtractWithBorrow


class Stream:
    """The sources of uniform and of normal numbers: one generator for both, or one each.

    Examples
    --------
    >>> stream = Stream.twister(0)
    >>> ahead = stream.copy()
    >>> ahead.skip(2)
    >>> stream.uniform(3).round(4), ahead.uniform(1).round(4)
    (array([0.8147, 0.9058, 0.127 ]), array([0.127]))
    """

    __slots__ = ("kind", "met_modern", "normals", "seed", "seeded", "uniforms")

    def __init__(self, uniforms: Generator, normals: Generator | None = None, seed: int = 0):
        self.uniforms = Tape.starting_at(uniforms)
        self.normals = Tape.starting_at(normals) if normals else self.uniforms
        self.seed = seed  # only to report it
        self.kind = "twister"  # the generator that ``rng(seed)`` starts, by MATLAB's name
        self.seeded = True  # false for a stream that nobody chose: it is as MATLAB starts
        self.met_modern = False  # whether it has served a modern network or release

    @classmethod
    def twister(cls, seed: int) -> "Stream":
        """The stream after ``rng(seed)``."""
        return cls(Twister.from_seed(seed), seed=seed)

    @classmethod
    def version5(cls, seed: int) -> "Stream":
        """The stream of MATLAB 7.0 after ``rand('state', seed)``."""
        return cls(SubtractWithBorrow.from_seed(seed), ShiftAndCongruence.from_seed(0))

    @classmethod
    def startup(cls, modern: bool) -> "Stream":
        """The stream of a freshly started MATLAB: a modern one, or 7.0."""
        stream = cls.twister(0) if modern else cls.version5(0)
        stream.seeded, stream.met_modern = False, modern
        return stream

    @classmethod
    def independent(cls, key: list[int] | None = None) -> "Stream":
        """A stream that overlaps no other. Without a `key`, it differs on every call."""
        state = np.random.SeedSequence(key).generate_state(624)
        return cls(Twister((state, 624)))

    @property
    def separate(self) -> bool:
        """Whether normal numbers have a generator of their own, as in old releases."""
        return self.normals is not self.uniforms

    @property
    def untouched(self) -> bool:
        """Whether it was neither seeded nor drawn from."""
        return not (self.seeded or self.uniforms.block.size or self.normals.block.size)

    def become(self, other: "Stream") -> None:
        """Go on from where `other` is, independently of it."""
        uniforms = other.uniforms.copy()
        self.uniforms, self.normals = uniforms, other.normals.copy() if other.separate else uniforms
        self.seed, self.seeded, self.met_modern = other.seed, other.seeded, other.met_modern
        self.kind = other.kind

    def copy(self) -> "Stream":
        twin = Stream.__new__(Stream)
        twin.become(self)
        return twin

    __copy__ = copy

    def __getstate__(self) -> tuple[Generator, Generator | None, int, bool, bool]:
        normals = self.normals.generator() if self.separate else None
        return self.uniforms.generator(), normals, self.seed, self.seeded, self.untouched

    def __setstate__(self, state: tuple[Generator, Generator | None, int, bool, bool]) -> None:
        self.become(Stream(*state[:3]))
        self.seeded = state[3] or not state[4]  # one that was drawn from must never be restarted

    def uniform(self, count: int) -> Floats:
        return self.uniforms.uniform(count)

    def normal(self, count: int) -> Floats:
        return self.normals.normal(count)

    def skip(self, count: int) -> None:
        """Discard uniform numbers, in constant memory."""
        if count < 0:
            raise ValueError(f"A random stream cannot skip backwards, by {count}.")
        self.uniforms.skip(count)

    def uniform_state(self) -> Floats:
        """MATLAB's state of the generator behind the uniform numbers."""
        return self.uniforms.generator().state()

    def resume_uniforms(self, state: Floats) -> None:
        """Go on from a later state of that generator, which the caller has computed."""
        self.uniforms.resume_at(type(self.uniforms.block.start).from_state(state))

    def permutation(self, count: int) -> NDArray[np.intp]:
        """The numbers from 0 to count - 1, in the order that sorts as many uniform numbers."""
        keys = self.uniforms.uniform(count)
        order = keys.argsort()
        # This sort is several times faster than the stable one, but orders ties by machine.
        # Among a thousand numbers, the chance of a tie is below 1e-10.
        if count > 1000 and not np.diff(keys[order]).all():
            return keys.argsort(kind="stable")
        return order

    def selection(self, total: int, count: int) -> list[int]:
        """`count` different numbers from 0 to total - 1, in random order."""
        chosen: list[int] = []
        if 4 * count < total:
            moved: dict[int, int] = {}  # a partial shuffle that never builds the whole list
            for done, u in enumerate(self.uniform(count).tolist()):
                last, place = total - done - 1, int(u * (total - done))
                chosen.append(moved.get(place, place))
                moved[place] = moved.get(last, last)
            return chosen
        passed = 0
        for done, (u, v) in enumerate(self.uniform(2 * count).reshape(-1, 2).tolist()):
            chance = (count - done) / (total - passed)
            while u > chance:
                passed += 1
                chance += (1 - chance) * (count - done) / (total - passed)
            chosen.append(passed)
            passed += 1
            place = int(v * (done + 1))
            chosen[place], chosen[done] = chosen[done], chosen[place]
        return chosen
