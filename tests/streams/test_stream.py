"""The block-wise generators against plain statements of their algorithms, number by number."""

import copy
import math
import pickle
import random
from itertools import islice

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from nntoolbox.streams import Stream
from nntoolbox.streams.twister import Twister
from nntoolbox.streams.version4 import Multiplicative
from nntoolbox.streams.version5 import ShiftAndCongruence, SubtractWithBorrow

LONG = 70_000  # past two of the largest blocks
STARTS = {
    "twister": Stream.twister,
    "version5": Stream.version5,
    "version4": lambda seed: Stream(Multiplicative.from_seed(seed)),
}
streams = st.builds(
    lambda name, seed: STARTS[name](seed), st.sampled_from(list(STARTS)), st.integers(0, 2**32 - 1)
)
sizes = st.integers(0, 40) | st.integers(0, 700)


def shifted(j):
    j ^= j << 13 & 0xFFFFFFFF
    j ^= j >> 17
    return j ^ j << 5 & 0xFFFFFFFF


def density(x):
    return math.exp(-x * x / 2)


def beyond(edge, sign, uniform):
    while True:
        excess = math.log(uniform()) / edge
        if -2 * math.log(uniform()) > excess**2:
            return math.copysign(edge - excess, sign)


def borrowing_uniforms(seed):
    j, table = seed, []
    for _ in range(32):
        bits = [(j := shifted(j)) >> 19 & 1 for _ in range(53)]
        table.append(int("".join(map(str, bits)), 2))
    j, borrow = seed, 0
    for k in range(LONG):
        digit = table[(k + 20) % 32] - table[(k + 5) % 32] - borrow
        borrow = digit < 0
        table[k % 32] = digit % 2**53
        mask = j + ((j := shifted(j)) % 2**20 << 32)
        yield (np.float64(table[k % 32] / 2**53).view(np.int64) ^ mask).view(np.float64)


def twister_normals(seed):
    source, edge = random.Random(), 3.6541528853610088
    source.setstate((3, (*np.random.RandomState(seed).get_state()[1].tolist(), 624), None))
    area = 0.004928673233974655
    x = [edge, area / density(edge)]
    while len(x) < 256:
        x.insert(0, math.sqrt(-2 * math.log(density(x[0]) + area / x[0])))
    x.insert(0, 0)
    while True:
        a, b = source.getrandbits(32), source.getrandbits(32)
        i = b // 2**24 + 1
        z = x[i] * ((a // 8 * 2**24 + b % 2**24) / 2**52 - 1)
        if abs(z) <= x[i - 1]:
            yield z
        elif i == 256:
            yield beyond(edge, z, source.random)
        elif density(x[i]) + source.random() * (density(x[i - 1]) - density(x[i])) < density(z):
            yield z


def old_normals(seed):
    c, j = 362436069, seed

    def step():
        nonlocal c, j
        c, j = (69069 * c + 1234567) % 2**32, shifted(j)
        return (c + j + 2**31) % 2**32 - 2**31

    def uniform():
        return 0.5 + step() / 2**32

    v, area = [2.7769942697], math.sqrt(math.pi / 2) / 64
    for _ in range(30):
        v[0] = math.sqrt(-2 * math.log(3 * area / v[0]))
    while len(v) < 62:
        v.insert(0, math.sqrt(-2 * math.log(density(v[0]) + area / v[0])))
    v = [round(edge, 7) for edge in v[:61]] + [2.7769942] * 4
    while True:
        m = step()
        inner, outer = v[m % 64], v[m % 64 + 1]
        z = outer * m / 2**31
        if abs(z) <= inner:
            yield z
            continue
        x, y = (abs(z) - inner) / (outer - inner), uniform()
        w = math.copysign(0.4878992 * (1 - x), z)
        if x + y > 1.301198:
            yield w
        elif x + y <= 0.9689279:
            yield z
        elif y > 12.67706 - 12.37586 * density(w):
            yield w
        elif density(outer) + 0.01958303 * y / outer <= density(z):
            yield z
        else:
            yield beyond(2.776994, z, uniform)


def multiplicative_uniforms(x):
    while True:
        x = 16807 * x % (2**31 - 1)
        yield x / (2**31 - 1)


def polar_normals(x):
    uniforms = multiplicative_uniforms(x)
    while True:
        a, b = 2 * next(uniforms) - 1, 2 * next(uniforms) - 1
        if (q := a * a + b * b) <= 1:
            yield a * math.sqrt(-2 * math.log(q) / q)


@pytest.mark.parametrize(
    ("generator", "plain"),
    [
        (SubtractWithBorrow.from_seed(7), borrowing_uniforms(7)),
        (Multiplicative(7), multiplicative_uniforms(7)),
        (Twister.from_seed(7), np.random.RandomState(7).random_sample(LONG)),
    ],
)
def test_uniform_numbers_are_exactly_those_of_the_algorithm(generator, plain):
    assert Stream(generator).uniform(LONG).tolist() == list(islice(plain, LONG))


@pytest.mark.parametrize(
    ("generator", "plain"),
    [
        (Twister.from_seed(7), twister_normals(7)),
        (ShiftAndCongruence.from_seed(7), old_normals(7)),
        (Multiplicative(7), polar_normals(7)),
    ],
)
def test_normal_numbers_are_those_of_the_algorithm(generator, plain):
    expected = list(islice(plain, LONG))
    np.testing.assert_allclose(Stream(generator).normal(LONG), expected, rtol=0, atol=1e-13)


@given(streams, st.sampled_from(["uniform", "normal"]), st.lists(sizes, min_size=1, max_size=12))
def test_any_split_of_a_request_gives_the_same_numbers(stream, kind, counts):
    whole = stream.copy()
    pieces = [getattr(stream, kind)(count) for count in counts]
    assert np.concatenate(pieces).tolist() == getattr(whole, kind)(sum(counts)).tolist()
    assert stream.uniform(3).tolist() == whole.uniform(3).tolist()


@given(streams, st.lists(st.tuples(sizes, sizes), max_size=5))
def test_mixed_requests_equal_single_draws(stream, counts):
    single = stream.copy()
    for normals, uniforms in counts:
        expected = [single.normals.next_normal() for _ in range(normals)]
        expected += [single.uniforms.next_uniform() for _ in range(uniforms)]
        assert [*stream.normal(normals), *stream.uniform(uniforms)] == expected


@given(streams, sizes, sizes | st.just(40_000))
def test_skipping_equals_drawing(stream, before, skipped):
    stream.normal(before)
    drawing = stream.copy()
    stream.skip(skipped)
    assert stream.uniform(40).tolist() == drawing.uniform(skipped + 40)[skipped:].tolist()


@given(streams, sizes, sizes)
def test_copies_and_pickles_go_on_alike_and_independently(stream, uniforms, normals):
    stream.uniform(uniforms), stream.normal(normals)
    twins = [copy.copy(stream), copy.deepcopy(stream), pickle.loads(pickle.dumps(stream))]
    expected = [*stream.normal(50), *stream.uniform(50)]
    for twin in twins:
        assert [*twin.normal(50), *twin.uniform(50)] == expected


def test_editing_a_result_leaves_the_stream_alone():
    stream = Stream.twister(3)
    stream.normal(1)
    twin, other = stream.copy(), Stream.twister(3)
    other.normal(1)
    twin.normal(4)[:] = twin.uniform(4)[:] = 0
    assert [*stream.normal(4), *stream.uniform(4)] == [*other.normal(4), *other.uniform(4)]


@given(streams, st.integers(0, 60), st.data())
def test_a_selection_has_no_repeats(stream, total, data):
    count = data.draw(st.integers(0, total))
    chosen = stream.selection(total, count)
    assert len(chosen) == len(set(chosen) & set(range(total))) == count


def test_skipping_backwards_is_refused():
    with pytest.raises(ValueError, match="backwards"):
        Stream.twister(0).skip(-1)
