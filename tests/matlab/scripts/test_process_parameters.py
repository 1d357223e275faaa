"""Scripts of toolbox 6, which count processing functions that later releases leave out."""

import numpy as np
import pytest

from nntoolbox.matlab.scripts import run_text


@pytest.mark.parametrize("inputs", ["[2 3 5 9]", "[-1 0 0.5 1]"], ids=["scaled", "idle"])
def test_mapminmax_is_reached_by_its_first_number(inputs):
    net = run_text(
        f"p = {inputs}; t = [1 2 4 8]; net = newff(p, t, 2, {{'logsig', 'logsig'}});"
        "net.inputs{1}.processParams{3}.ymin = 0.1; net.inputs{1}.processParams{3}.ymax = 0.9;"
        "net.outputs{2}.processParams{2}.ymin = 0; net.trainParam.epochs = 1;"
        "net = train(init(net), p, t);"
    )["net"]
    np.testing.assert_allclose(net.inputs[1].processedRange, [[0.1, 0.9]])
    np.testing.assert_allclose(net.outputs[2].processedRange, [[0, 1]])
    assert net.outputs[2].processParams[2].ymin == net.outputs[2].processParams[1].ymin == 0


def test_number_that_never_existed_says_which_to_use():
    with pytest.raises(Exception, match=r"no entry 4: .* Use 1 for mapminmax"):
        run_text("net = newff([2 3], [1 5], 2); net.inputs{1}.processParams{4}.ymin = 0;")


def test_settings_are_read_by_their_first_number():
    found = run_text(
        "net = newff([2 3], [1 5], 2); ps = net.inputs{1}.processSettings{3}; low = ps.xmin;"
        "high = net.outputs{2}.processSettings{2}.xmax;"
    )
    assert (found["low"], found["high"]) == (2, 5)


def test_copy_of_the_parameters_is_an_ordinary_cell():
    found = run_text(
        "net = newff([2 3], [1 5], 2); c = net.inputs{1}.processParams; c{1}.ymin = 0; c{2} = 7;"
        "own = net.inputs{1}.processParams{1}.ymin; edited = c{1}.ymin; kind = class(c);"
        "count = numel([c c]); same = isequal(c, {c{1}, 7}); text = evalc('c');"
    )
    assert [found[name] for name in ("own", "edited", "kind", "count")] == [-1, 0, "cell", 4]
    assert found["same"]
    assert "struct" in found["text"]
