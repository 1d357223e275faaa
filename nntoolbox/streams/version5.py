"""The generators of MATLAB 5 to 7.3: ``rand('state', s)`` and ``randn('state', s)``."""

import math
from functools import cache, lru_cache
from typing import Self

import numpy as np

from nntoolbox.streams.generator import Attempts, Floats, Generator, Words
from nntoolbox.streams.xorshift import xorshift
from nntoolbox.streams.ziggurat import density, finish_in_tail, layer_edges

_DIGIT = 2**53 - 1
_TWELVE_DIGITS = sum(_DIGIT << 64 * place for place in range(12))
_NINE_DIGITS = _TWELVE_DIGITS >> 3 * 64
_GUARD = 1 << 12 * 64


class SubtractWithBorrow(Generator):
    """Marsaglia's uniform generator (Moler, Numerical Computing with MATLAB, chapter 9).

    z[n] = z[n - 12] - z[n - 27] - borrow, modulo 2**53. The fraction bits of z / 2**53 are then
    mixed with a shift register.
    """

    state_length = 35

    def __init__(self, digits: Words, borrow: int, index: int, register: int) -> None:
        self.digits = digits  # the last 32, oldest first
        self.borrow = borrow
        self.index = index  # where the oldest lies in MATLAB's circular table
        self.register = register

    @classmethod
    @lru_cache(maxsize=16)
    def from_seed(cls, seed: int) -> Self:
        register = seed or 2**31
        bits = (xorshift(register, 32 * 53)[1:] >> 19 & 1).reshape(32, 53)
        return cls(bits @ (1 << np.arange(53, dtype=np.uint64)[::-1]), 0, 0, register)

    @classmethod
    def from_state(cls, state: Floats) -> Self:
        index = int(state[33] * 2**53) % 32
        digits = (np.concatenate([state[index:32], state[:index]]) % 1 * 2**53).astype(np.uint64)
        return cls(digits, int(state[32] > 0), index, int(state[34] % 1 * 2**53) % 2**32)

    def state(self) -> Floats:
        oldest, newest = self.digits[: 32 - self.index], self.digits[32 - self.index :]
        return np.concatenate([newest, oldest, [self.borrow, self.index, self.register]]) / 2**53

    def advance(self, count: int) -> tuple[Words, Self]:
        digits = np.concatenate([self.digits, self._next_digits(count + 1)])
        borrow = int(digits[count + 20]) - int(digits[count + 5]) - int(digits[count + 32]) & 1
        registers = xorshift(self.register, count).astype(np.uint64)
        words = (digits[32 : 32 + count].view(np.int64) * 2.0**-53).view(np.uint64)
        words ^= (registers[1:] & 0xFFFFF) << 32 | registers[:-1]
        last = digits[count : count + 32].copy()
        return words, type(self)(last, borrow, (self.index + count) % 32, int(registers[-1]))

    def _next_digits(self, count: int) -> Words:
        """At least `count` digits, twelve at a time as the 64-bit places of one Python integer.

        Its subtraction carries the borrow from digit to digit, which NumPy cannot do.
        """
        older, old, latest = (
            int.from_bytes(dozen.astype("<u8").tobytes(), "little")
            for dozen in (self.digits[5:8], self.digits[8:20], self.digits[20:])
        )
        borrow, dozens = self.borrow, []
        for _ in range(-(-count // 12)):
            # A set bit on top takes the last borrow, and keeps the difference positive.
            difference = (latest | _GUARD) - ((old & _NINE_DIGITS) << 192 | older) - borrow
            borrow = difference < _GUARD
            older, old, latest = old >> 576, latest, difference & _TWELVE_DIGITS
            dozens.append(latest.to_bytes(96, "little"))
        return np.frombuffer(b"".join(dozens), "<u8")

    @staticmethod
    def uniforms(words: Words) -> Floats:
        return words.view(np.float64)


class ShiftAndCongruence(Generator):
    """The sum of a congruential generator and a shift register, for normal numbers.

    These come from the 64-layer ziggurat of Marsaglia and Tsang (1984).
    """

    state_length = 2

    def __init__(self, congruence: int, register: int) -> None:
        self.congruence = congruence
        self.register = register

    @classmethod
    def from_seed(cls, seed: int) -> Self:
        return cls(362436069, seed or 521288629)

    @classmethod
    def from_state(cls, state: Floats) -> Self:
        return cls(int(state[0]), int(state[1]))

    def state(self) -> Floats:
        return np.array([self.congruence, self.register], dtype=np.float64)

    def advance(self, count: int) -> tuple[Words, Self]:
        # c[n] = 69069 c[n - 1] + 1234567, so each difference is 69069 times the one before.
        terms = np.full(count + 1, 69069, np.uint32)
        terms[:2] = [self.congruence, (69068 * self.congruence + 1234567) % 2**32][: count + 1]
        np.multiply.accumulate(terms[1:], out=terms[1:])
        congruences = terms.cumsum(dtype=np.uint32)
        registers = xorshift(self.register, count)
        after = type(self)(int(congruences[-1]), int(registers[-1]))
        return congruences[1:] + registers[1:], after

    @staticmethod
    def uniforms(words: Words) -> Floats:
        return 0.5 + words.view(np.int32) * 2.0**-32

    @classmethod
    def attempts(cls, words: Words, count: int) -> Attempts:
        edges = _edges()
        layers = (words[:count] & 63).astype(np.intp)
        values = edges[1:][layers] * (words[:count].view(np.int32) * 2.0**-31)
        slow = np.flatnonzero(np.abs(values) > edges[layers])
        lengths = np.ones(count, np.uint8)
        lengths[slow] = 2

        z, inner, outer = values[slow], edges[layers[slow]], edges[layers[slow] + 1]
        x, y = (np.abs(z) - inner) / (outer - inner), cls.uniforms(words[slow + 1])
        cap = np.copysign(0.4878992 * (1 - x), z)
        tests = [
            x + y > 1.301198,
            x + y <= 0.9689279,
            y > 12.67706 - 12.37586 * density(cap),
            density(outer) + 0.01958303 * y / outer <= density(z),
        ]
        values[slow] = np.select(tests, [cap, z, cap, z], np.nan)
        attempts = Attempts(values, lengths, 1)
        tail = np.isnan(values[slow])
        finish_in_tail(attempts, slow[tail], z[tail], 2.776994, words, cls.uniforms)
        return attempts


@cache
def _edges() -> Floats:
    area = math.sqrt(math.pi / 2) / 64
    widest = 3.0
    for _ in range(50):  # the root of x * density(x) = 3 * area
        widest = math.sqrt(-2 * math.log(3 * area / widest))
    edges = np.round(layer_edges(widest, area, 61), 7)
    return np.append(edges, [math.floor(widest * 1e7) / 1e7] * 4)
