"""A buffer of random numbers. They are made in blocks for speed, and handed out in order."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from nntoolbox.streams.generator import Attempts, Floats, Generator, Words

_SMALLEST_BLOCK = 256
_LARGEST_BLOCK = 32768  # its work arrays stay in the processor's cache
_LOOKAHEAD = 128  # an attempt at a normal number needs more words with a chance below 1e-60
_FEW = 16  # up to this many normal numbers are quicker to look up one by one
_NO_WORDS: Words = np.empty(0, np.uint64)


class Block:
    """A stretch of a generator's output. It never changes, so copies of a tape share it."""

    def __init__(self, start: Generator, size: int) -> None:
        self.start = start
        self.size = size

    @cached_property
    def _words_and_end(self) -> tuple[Words, Generator]:
        return self.start.advance(self.size) if self.size else (_NO_WORDS, self.start)

    @property
    def words(self) -> Words:
        return self._words_and_end[0]

    @property
    def end(self) -> Generator:
        return self._words_and_end[1]

    @cached_property
    def uniforms(self) -> Floats:
        return self.start.uniforms(self.words)

    @cached_property
    def attempts(self) -> Attempts:
        beyond, _ = self.end.advance(_LOOKAHEAD)
        return self.start.attempts(np.concatenate([self.words, beyond]), self.size)


class Tape:
    """A position in a generator's output, counted from the start of the current block."""

    __slots__ = ("block", "position")

    def __init__(self, block: Block, position: int = 0) -> None:
        self.block = block
        self.position = position

    @classmethod
    def starting_at(cls, generator: Generator) -> "Tape":
        return cls(Block(generator, 0))

    def resume_at(self, generator: Generator) -> None:
        self.block, self.position = Block(generator, 1), 0  # an empty one counts as never used

    def copy(self) -> "Tape":
        return Tape(self.block, self.position)

    def generator(self) -> Generator:
        """The generator whose next word is this tape's next word."""
        if self.position > self.block.size:
            self._reach(0)
        return self.block.start.advance(self.position)[1] if self.position else self.block.start

    def skip(self, count: int) -> None:
        self.position += count
        if self.position > self.block.size:
            self._reach(0)  # now, so that copies do not each repeat the work

    def _reach(self, wanted: int) -> Block:
        """Move on to the block that holds the next word. Blocks grow with the demand."""
        while self.position >= self.block.size:
            position = self.position - self.block.size
            size = max(position + wanted, 2 * self.block.size, _SMALLEST_BLOCK)
            self.block, self.position = Block(self.block.end, min(size, _LARGEST_BLOCK)), position
        return self.block

    def next_uniform(self) -> float:
        block = self._reach(1)
        self.position += 1
        return block.uniforms.item(self.position - 1)

    def uniform(self, count: int) -> Floats:
        end = self.position + count
        if end <= self.block.size and count:
            start, self.position = self.position, end
            return self.block.uniforms[start:end].copy()
        numbers, done = np.empty(count), 0
        while done < count:
            run = self._reach(count - done).uniforms[self.position :][: count - done]
            numbers[done : done + len(run)] = run
            self.position += len(run)
            done += len(run)
        return numbers

    def next_normal(self) -> float:
        while True:
            values, lengths, _ = self._reach(1).attempts
            value = values.item(self.position)
            self.position += lengths.item(self.position)
            if value == value:  # not NaN
                return value

    def normal(self, count: int) -> Floats:
        if self.position + count <= self.block.size and count:
            values, lengths, _ = self.block.attempts
            span = slice(self.position, self.position + count)
            if lengths[span].tobytes() == b"\1" * count:  # the usual case: each took one word
                self.position += count
                return values[span].copy()
        if count <= _FEW:
            return np.array([self.next_normal() for _ in range(count)])
        numbers, done = np.empty(count), 0
        while done < count:
            attempts = self._reach(count - done).attempts
            run, self.position = _follow(attempts, self.position, count - done)
            numbers[done : done + len(run)] = run
            done += len(run)
        return numbers


def _follow(attempts: Attempts, start: int, count: int) -> tuple[Floats, int]:
    """The accepted values of up to `count` attempts in a row, and where the next one starts."""
    step = attempts.usual_length
    span = slice(start, start + count * step, step)
    values, lengths = attempts.values[span], attempts.lengths[span]
    kept: NDArray[np.bool_] = values == values
    longer = (lengths != step).nonzero()[0]
    used_up, free = list[int](), 0
    for first, length in zip(longer.tolist(), lengths[longer].tolist(), strict=True):
        if first >= free:  # otherwise an earlier attempt has used this word
            free = first + length
            used_up += range(first + 1, free)
    while used_up and used_up[-1] >= len(kept):
        used_up.pop()
    kept[used_up] = False
    return values[kept], start + step * max(len(kept), free)
