"""What ga and particleswarm show of their progress."""

import pytest

SEARCHES = [
    "ga(@norm, 2, gaoptimset('Generations', 3, 'Display', 'iter', 'PlotFcns', {@gaplotbestf}))",
    "particleswarm(@norm, 2, [], [], optimset('MaxIter', 3, 'Display', 'iter', "
    "'PlotFcn', 'pswplotbestf'))",
]


@pytest.mark.parametrize("search", SEARCHES)
def test_each_round_is_printed_and_plotted_in_one_figure(script, capsys, search):
    found = script(
        f"plot(1:2); for k = 1:2, [x, best] = {search}; end\n"
        "h = findobj(gca, 'Type', 'line'); y = h(2).YData; n = numel(get(0, 'Children'));"
    )
    assert (found["n"], found["y"].size, found["y"].min()) == (2, 4, found["best"])
    last = capsys.readouterr().out.splitlines()[-1].split()
    assert (last[0], last[2]) == ("3", f"{found['best']:.4g}")
