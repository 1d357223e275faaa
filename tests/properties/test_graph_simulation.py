"""Simulation of random graphs, on both engines."""

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal

from nntoolbox.engine.general import simulation, unknowns
from nntoolbox.engine.routing import simulate
from nntoolbox.engine.signals import Examples, Signals
from tests.properties.graphs import ALL_TRANSFERS, CONTINUOUS, cases, graphs

pytestmark = pytest.mark.usefixtures("engine")


def run(case, signals=None, **options):
    return simulate(case.graph, case.graph.split(case.weights), signals or case.signals, **options)


def assert_close(got, expected):
    assume(np.all(np.abs(expected) < 1e6))
    assert_allclose(got, expected, rtol=1e-9, atol=1e-11)


@given(cases(graphs(ALL_TRANSFERS)))
def test_every_layer_follows_the_formula(case):
    result, columns = run(case, every_layer=True), case.signals.columns
    for number, expected in enumerate(case.layers()):
        assert_close(result.layers[number], expected[:, -columns:])
        if case.graph.layer_delay:
            assert_close(result.layer_states[number], expected[:, columns:])
    assert_close(result.outputs, case.outputs())


@given(cases(graphs(CONTINUOUS), steps=(2, 6)), st.data())
def test_a_run_in_two_pieces_equals_the_whole(case, data):
    inputs, states, steps, series = case.signals
    early = data.draw(st.integers(1, steps - 1))
    cut, kept = early * series, case.graph.input_delay * series
    first = run(case, Signals([one[:, : kept + cut] for one in inputs], states, early, series))
    rest = Signals([one[:, cut:] for one in inputs], first.layer_states, steps - early, series)
    assert_close(np.hstack([first.outputs, run(case, rest).outputs]), run(case).outputs)


@given(cases(graphs(CONTINUOUS), series=(2, 4)), st.data())
def test_concurrent_series_do_not_affect_each_other(case, data):
    inputs, states, steps, series = case.signals
    own = np.s_[:, data.draw(st.integers(0, series - 1)) :: series]
    alone = Signals([one[own] for one in inputs], [one[own] for one in states], steps, 1)
    assert_close(run(case, alone).outputs, run(case).outputs[own])


@given(cases(graphs(CONTINUOUS), steps=(1, 7), series=(1, 7)), st.integers(1, 6))
def test_blocks_of_any_size_give_the_same_run(case, rows):
    graph, whole = case.graph, run(case, every_layer=True)
    result = simulation.simulate_in_blocks(
        graph, graph.split(case.weights), case.signals, True, rows
    )
    assert_close(result.outputs, whole.outputs)
    for got, expected in zip(result.layer_states, whole.layer_states, strict=True):
        assert_close(got, expected)


@given(cases(graphs(CONTINUOUS, plain=True, chain=True), steps=(1, 2), series=(200, 210)))
def test_the_dense_passes_agree_with_the_general_ones(case):
    general = simulation.simulate(case.graph, case.graph.split(case.weights), case.signals)
    assert_close(run(case).outputs, general.outputs)


@given(cases(graphs(CONTINUOUS, plain=True)), st.data())
def test_training_leaves_out_just_the_outputs_that_nan_reaches(case, data):
    arrays = [*case.signals.inputs, *case.signals.layer_states]
    assume(arrays)
    spoiled = data.draw(st.sampled_from(arrays))
    spoiled.flat[data.draw(st.integers(0, spoiled.size - 1))] = np.nan
    outputs = run(case).outputs
    (examples,) = unknowns.left_out(case.graph, None, [Examples(case.signals, case.targets)])
    assert_array_equal(np.isnan(examples.targets), np.isnan(outputs))
    known = ~np.isnan(outputs)
    assert_close(run(case, examples.signals).outputs[known], outputs[known])
