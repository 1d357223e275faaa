"""`reproduce` on networks with memory, on learning rules, and on designed networks."""

from pathlib import Path

import numpy as np
import pytest

import nntoolbox as nn
from nntoolbox.matlab.scripts import Script
from nntoolbox.study import reproduce

SERIES = "x = con2seq(sin(1:30)); t = con2seq(cos(0.9 * (1:30)));\n"
POINTS = "p = [sin(1:24); cos(2 * (1:24))]; c = 1 + (p(1, :) > p(2, :)); y = p(1, :) .* p(2, :);\n"
TRAIN = "net.trainParam.epochs = 3; [net, tr] = train(net, "
PREPARED = "[xs, xi, ai, ts] = preparets(net, x, {}, t);" + TRAIN + "xs, ts, xi, ai);"
SHOW = "fprintf('%.8f\\n', score);"
WEIGHTS = "score = norm(net.IW{1, 1});" + SHOW

TRAINED = {
    "narx": SERIES + "net = narxnet(1:2, 1:2, 2);" + PREPARED,
    "closed narx": SERIES + "net = narxnet(1:2, 1:2, 2, 'closed');" + PREPARED,
    "elman": SERIES + "net = newelm([-1 1], [3 1], {'tansig', 'purelin'});" + TRAIN + "x, t);",
    "time delay": SERIES + "net = newfftd([-1 1], 0:2, [2 1]);" + TRAIN + "x, t);",
}
PRINTING = {
    "perceptron": POINTS
    + "net = newp(minmax(p), 1); net.IW{1, 1} = rands(1, 2);"
    + (TRAIN + "p, c - 1);" + WEIGHTS),
    "competitive": POINTS + "net = newc(minmax(p), 3);" + TRAIN + "p);" + WEIGHTS,
    "competlayer": POINTS + "net = competlayer(3);" + TRAIN + "p);" + WEIGHTS,
    "old map": POINTS + "net = newsom(minmax(p), [2 2]);" + TRAIN + "p);" + WEIGHTS,
    "map": POINTS + "net = selforgmap([2 2]);" + TRAIN + "p);" + WEIGHTS,
    "lvq": POINTS + "net = newlvq(minmax(p), 4, [0.5 0.5]);" + TRAIN + "p, ind2vec(c));" + WEIGHTS,
    "adapt": SERIES
    + "net = newlin([-1 1], 1, [0 1], 0.1); net.IW{1, 1} = rands(1, 2); net = adapt(net, x, t);"
    + WEIGHTS,
    "newrb": POINTS
    + "k = randperm(24); k = k(1:15); net = newrb(p(:, k), y(k), 0, 1, 6);"
    + ("score = mse(y - sim(net, p));" + SHOW),
    "hopfield": "net = newhop([1 -1; -1 1; 1 1]); y = sim(net, {1 2}, {}, {rands(3, 1) / 9});"
    + ("score = norm(y{2});" + SHOW),
}


@pytest.fixture
def write(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def write(text):
        Path("paper.m").write_text(text)
        return "paper.m"

    return write


def words(result):
    return " ".join(str(result).split())


@pytest.mark.parametrize("kind", TRAINED)
def test_a_network_with_memory_is_found_by_its_training_error(kind, write):
    script = write(TRAINED[kind])
    tr = Script(script).run(skip=5, silent=True)["tr"]
    result = reproduce(script, f"{np.ravel(tr.perf)[-1]:g}", 3, offsets=7)
    assert result.command == "nntoolbox run paper.m --skip 5"
    assert result.chance < 0.01


@pytest.mark.parametrize("kind", PRINTING)
def test_other_kinds_are_found_by_a_number_that_they_print(kind, write, capsys):
    script = write(PRINTING[kind])
    figure = f"{Script(script).run(skip=5, silent=True)['score']:.8f}"
    result = reproduce(script, printed=figure, offsets=7)
    assert result.found and "Skipping changes nothing" not in words(result)
    again = Script(script, result.release).run(skip=result.skip, silent=True)
    assert f"{again['score']:.8f}" == figure
    assert capsys.readouterr() == ("", "")


@pytest.mark.parametrize("seeding", ["", "rng(3); y = y + rand(1, 24) / 9;"])
def test_a_design_without_random_numbers_is_run_once(seeding, write, capsys):
    script = write(POINTS + seeding + "net = newrb(p, y, 0, 1, 4, 2);")
    Script(script).run()
    figure = capsys.readouterr().out.split()[-1]  # newrb's own last line
    found, missed = reproduce(script, figure), reproduce(script, printed="0.777")
    assert found.skip == 0 and not missed and set(missed.runs["skip"]) == {0}
    assert "Skipping changes nothing" in words(missed) and "Rounding" not in words(missed)


def test_a_perceptron_that_starts_from_zero_has_one_run(write):
    result = reproduce(
        write("net = train(newp([0 1; 0 1], 1), [0 0 1 1; 0 1 0 1], [0 0 0 1]);"), "0"
    )
    assert result.skip == 0 and "Skipping changes nothing" in words(result)


@pytest.mark.parametrize(
    "text",
    [
        POINTS + "net = newc(minmax(p), 2);" + TRAIN + "p); disp(size(sim(net, p), 1))",
        POINTS + "k = randperm(24); net = newpnn(p(:, k), ind2vec(c(k))); disp(net.numLayers)",
    ],
)
def test_a_figure_that_every_start_prints_is_no_sure_find(text, write):
    result = reproduce(write(text), printed="2", offsets=4, release="4")
    assert result.chance > 0.9 and "Skipping changes nothing" not in words(result)


def test_a_map_that_is_seeded_from_the_clock_cannot_be_found(write):
    result = reproduce(write("rng('shuffle');" + PRINTING["competitive"]), printed="1.2345")
    assert "starts differently each time" in words(result)


@pytest.mark.parametrize(
    ("kind", "message"), [("old map", "maps have none"), ("newrb", "never calls train")]
)
def test_a_training_error_that_does_not_exist_points_to_printed(kind, message, write):
    with pytest.raises(ValueError, match=f"{message}.*--printed"):
        reproduce(write(PRINTING[kind]), "0.1", 3)


def test_a_function_may_return_the_record_of_newrb():
    def design():
        p = nn.rand(1, 12)
        return nn.newrb(p, np.sin(6 * p), 0, 0.3, 3, nargout=2)

    nn.use_release("modern")
    nn.rand(1, 4)
    assert reproduce(design, f"{design()[1].perf[-1]:g}", offsets=6).skip == 4
