"""A sequence keeps its steps in one matrix until an entry is needed. Nobody may notice that."""

import copy
import pickle

import numpy as np
import pytest

import nntoolbox as nn
from nntoolbox import Cell

X = np.arange(8.0).reshape(2, 4)
CUT = Cell([X[:, :2], X[:, 2:]])


def uncut():
    return Cell.of_steps([X.copy()], 2)


@pytest.mark.parametrize(
    "use",
    [lambda cell: cell, copy.copy, copy.deepcopy, lambda cell: pickle.loads(pickle.dumps(cell))],
)
def test_it_equals_the_cell_of_its_steps(use):
    cell = use(uncut())
    assert (len(cell), cell.shape) == (2, (1, 2))
    assert cell == CUT


def test_joining_it_leaves_it_uncut_and_shares_no_memory():
    cell = uncut()
    nn.seq2con(cell)[1][:] = 0
    assert cell.uncut_rows() is not None
    assert cell == CUT


def test_a_long_sequence_passes_through_a_network_uncut():
    p = nn.con2seq(np.ones(100))
    net, y, e = nn.adapt(nn.linearlayer([0, 1]), p, p)
    assert all(cell.uncut_rows() for cell in (p, y, e, net(p)))


def test_changes_of_an_entry_reach_the_joined_matrix():
    cell = uncut()
    cell[1][0, 0] = 9
    cell[2] = np.zeros((2, 2))
    assert nn.seq2con(cell)[1].tolist() == [[9, 1, 0, 0], [4, 5, 0, 0]]
