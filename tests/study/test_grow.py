"""`grow` stops at the first size that is enough."""

import numpy as np
import pytest

from nntoolbox.study import compare, grow

P = np.linspace(-1, 1, 21)[None]
T = np.sin(6 * P)
SETTINGS = {"goal": 1e-3, "epochs": 30}


def test_the_answer_is_the_smallest_size_with_the_share(engine):
    growth = grow(P, T, "trainlm", 0.75, 8, SETTINGS)
    sizes = list(range(1, growth.hidden + 1))
    shares = list(compare(P, T, "trainlm", sizes, 8, SETTINGS).summary["reached"])
    assert growth.shares == dict(zip(sizes, shares, strict=True))
    assert max(shares[:-1]) < 0.75 <= shares[-1]
    assert str(growth).endswith(f"75% of the starts is {growth.hidden}.")


def test_it_says_when_no_size_is_enough():
    growth = grow(P, T, starts=3, train_param=SETTINGS, hidden=[2, 1])
    assert growth.hidden is None and not growth
    assert growth.shares == {1: 0, 2: 0}
    assert "No size" in str(growth)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"train_param": None}, "no goal"),
        ({"share": 90}, "at most 1"),
        ({"trainer": ["trainlm", "trainrp"]}, "one trainer"),
    ],
)
def test_bad_arguments_are_named(arguments, message):
    with pytest.raises(ValueError, match=message):
        grow(P, T, **{"train_param": SETTINGS, **arguments})
