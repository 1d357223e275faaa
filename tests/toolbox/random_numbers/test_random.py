import json
import re
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import nntoolbox
from nntoolbox import IndexList, rand, randi, randn, randperm, rands, rng, setdemorandstream

RECORDED = json.loads((Path(__file__).parents[2] / "recordings/nnt4/rand.json").read_text())
SEEDINGS = [
    lambda: rng(4),
    lambda: rng(4, "v4"),
    lambda: rand("state", 4),
    lambda: (rand("seed", 4), randn("seed", 9)),
    lambda: rand("twister", 4),
    lambda: setdemorandstream(4),
]


@pytest.mark.parametrize("case", RECORDED["cases"], ids=lambda case: case["state"])
def test_recorded_states(case):
    rand("state", case["state"])
    numbers = rand(1, 1005)[0].tolist()
    assert numbers[:40] == case["first"]
    assert numbers[1000:] == case["from_1000"]


def replay(case):
    """The cases are MATLAB so simple that it is nearly Python."""
    names = {
        name: getattr(nntoolbox, name)
        for name in nntoolbox.toolbox.random_numbers.rand_and_others.__all__
    }
    names |= {"mean": np.mean, "std": lambda y: y.std(ddof=1), "var": lambda y: y.var(ddof=1)}
    exec(case["setup"], names)
    call = re.sub("^rand$", "rand()", case["call"]).replace(") ", "), ")
    result = eval(call, names)
    parts = result if isinstance(result, list) else [result]
    numbers = np.concatenate([np.asarray(part).ravel(order="F") for part in parts])
    return numbers[case.get("positions", slice(None))]


@pytest.mark.parametrize("group", ["cases", "unconfirmed"])
def test_published_numbers(shared, group):
    cases = json.loads(shared("golden/random.json").read_text())[group]
    assert cases
    for case in cases:
        label = f"{case['setup']}; {case['call']}"
        np.testing.assert_allclose(
            replay(case), case["expected"], 0, case["tolerance"], True, label
        )


@pytest.mark.parametrize(
    ("sizes", "shape"),
    [
        ((3,), (3, 3)),
        ((2, 3), (2, 3)),
        ((2.0, np.array([[3.0]])), (2, 3)),
        (([2, 3],), (2, 3)),
        ((np.ones(3).shape,), (1, 3)),
        (((2, 3, 4),), (2, 3, 4)),
        ((np.array([[2.0, 3.0]]),), (2, 3)),
        ((2, 3, 1), (2, 3)),
        ((2, 3, "double"), (2, 3)),
        ((-1, 3), (0, 3)),
    ],
)
@pytest.mark.parametrize("draw", [rand, randn, lambda *sizes: randi([-9, 9], *sizes)])
def test_sizes_are_read_as_matlab_reads_them_and_filled_by_column(draw, sizes, shape):
    rng(1)
    drawn = draw(*sizes)
    rng(1)
    assert drawn.shape == shape
    assert drawn.ravel(order="F").tolist() == [draw() for _ in range(drawn.size)]


@given(st.sampled_from(SEEDINGS), st.integers(0, 700), st.integers(0, 700))
def test_a_saved_state_brings_the_numbers_back(seed, uniforms, normals):
    seed()
    rand(1, uniforms), randn(1, normals)
    saved = rng()
    expected = [*rand(1, 70)[0], *randn(1, 70)[0]]
    rng("shuffle")
    rng(saved)
    assert rng() == saved
    assert [*rand(1, 70)[0], *randn(1, 70)[0]] == expected


@pytest.mark.parametrize(
    ("draw", "kind"),
    [(rand, "state"), (rand, "seed"), (rand, "twister"), (randn, "state"), (randn, "seed")],
)
@given(count=st.integers(0, 700))
def test_an_old_state_brings_the_numbers_back(draw, kind, count):
    draw(kind, 11)
    draw(1, count)
    saved = draw(kind)
    expected = draw(1, 70).tolist()
    draw(kind, saved)
    assert draw(1, 70).tolist() == expected


def test_old_seeds_give_rand_and_randn_separate_states():
    randn("state", 0)
    first_normal = randn()
    rng(7)
    rand("seed", np.pi)
    assert randn() == first_normal
    uniform = rand()
    rand("seed", 3)
    assert rand() == uniform
    assert randn() != first_normal


def test_rng_forms():
    rng(6)
    before = rng("default", nargout=1)
    assert (before.Type, before.Seed, before.State.shape) == ("twister", 6, (625, 1))
    rng("shuffle")
    seed, number = rng().Seed, rand()
    rng(seed)
    assert rand() == number
    rng(0, "v5uniform")
    assert rand() == RECORDED["cases"][0]["first"][0]


def test_asking_for_the_state_of_an_idle_generator_warns():
    rng(1)
    with pytest.warns(nntoolbox.ToolboxWarning, match="not in use"):
        assert rand("state").shape == (35, 1)


def test_randperm_sorts_its_uniform_numbers():
    rng(2)
    keys = rand(1, 5000)[0]
    rng(2)
    order = randperm(5000)
    assert isinstance(order, IndexList)
    assert keys[order - 1].tolist() == sorted(keys)
    assert len(set(randperm(10**12, 5))) == 5


def test_rands_draws_weights_and_then_biases():
    expected = 2 * np.array(RECORDED["cases"][0]["first"][:8]) - 1
    weights, biases = rands(2, [[0, 1]] * 3, nargout=2)
    assert [*weights.ravel(order="F"), *biases[:, 0]] == expected.tolist()
    assert rands(3).shape == (3, 1)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: rand(2.5), "whole number"),
        (lambda: rand(2, "single"), "not supported"),
        (lambda: rand("stat", 1), "Did you mean 'state'"),
        (lambda: rand("state", np.zeros(35)), "not a state"),
        (lambda: rand("state", [1, 2, 3]), "not a state"),
        (lambda: rng(-1), "seed must be"),
        (lambda: rng(2**32), "seed must be"),
        (lambda: rng("shufle"), "Did you mean 'shuffle'"),
        (lambda: rng(1, "philox"), "'philox' is not supported"),
        (lambda: rng({"Seed": 1}), "Type, Seed and State"),
        (lambda: randi([5, 1]), "range 5 to 1"),
        (lambda: randi([1, 2, 3]), "holds 3 numbers"),
        (lambda: randperm(3, 4), "4 different numbers"),
    ],
)
def test_bad_calls_are_explained_and_draw_nothing(call, message):
    with pytest.raises((ValueError, NotImplementedError), match=message):
        call()
    assert rand() == RECORDED["cases"][0]["first"][0]
