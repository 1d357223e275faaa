"""`reproduce` on the thesis's figures, and on what real scripts do."""

from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import nntoolbox as nn
from nntoolbox.engine.selection import pinned_engine, selected_engine
from nntoolbox.matlab.scripts import Script
from nntoolbox.study import reproduce, thesis
from nntoolbox.study.published import Published

EXAMPLES = Path(__file__).parents[2] / "matlab_examples"
DATA = "p = [-1 -1 2 2; 0 5 0 5]; t = [-1 -1 1 1];\n"
NEW = "net = newff(minmax(p), [3 1], {'tansig', 'purelin'}, 'trainrp');\n"
TRAIN = "net.trainParam.goal = 1e-5; [net, tr] = train(net, p, t);\n"


@pytest.fixture
def write(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def write(text, name="paper.m"):
        Path(name).write_text(text)
        return name

    return write


def printed(path, skip, release=None, name="tr"):
    tr = Script(path, release).run(skip=skip)[name]
    return f"{np.ravel(tr.perf)[-1]:g}"


@pytest.mark.parametrize("figure", thesis.PUBLISHED, ids=lambda figure: figure.trainer)
def test_the_figures_that_matlab_printed_are_found(figure):
    (script,) = EXAMPLES.glob(f"appendix*_{figure.trainer}.m")
    result = reproduce(script, figure.performance.replace("e-0", "e-00"), offsets=51)
    assert (result.skip, result.release) == (10 * (figure.network - 1), "4")
    assert result.epochs == figure.epochs
    assert result.command.endswith(f" --skip {result.skip}")
    assert result.chance < 0.01 and not result.sensitive


@settings(max_examples=4)
@given(st.integers(0, 59), st.sampled_from(["4", "modern"]))
def test_a_start_picked_at_random_is_found(skip, release):
    script = EXAMPLES / "appendix2_traingdm.m"
    with pinned_engine("compiled"):
        result = reproduce(script, printed(script, skip, release), offsets=60)
    assert (result.skip, result.release) == (skip, release)
    assert ("--release modern" in result.command) == (release == "modern")


def test_a_miss_says_so_and_places_the_value():
    result = reproduce(EXAMPLES / "appendix1_traingd.m", "0.00253457", offsets=20, release="4")
    assert not result and result.skip is None and result.command is None
    assert result.rank == np.mean(result.runs["perf"] < 0.00253457)
    report = " ".join(str(result).split())
    assert "The nearest is 0.00253458 at epoch 300, from skip 10" in report
    assert f"{result.rank:.0%} end lower" in report and "Rounding hardly affects" in report


def test_the_epochs_must_agree_too(write):
    script = write(DATA + NEW + TRAIN)
    assert reproduce(script, "9.85186e-06", 26, offsets=60, release="4")
    assert not reproduce(script, "9.85186e-06", 27, offsets=60, release="4")


def test_few_digits_match_by_chance(write):
    result = reproduce(write(DATA + NEW + TRAIN), "9e-6", offsets=60)
    assert result.found and result.chance > 0.9
    assert "may not be the published run" in " ".join(str(result).split())


def test_the_rank_is_that_of_the_printed_value_however_few_its_digits(write):
    result = reproduce(write(DATA + NEW + TRAIN), "7e-6", offsets=20, release="4")
    others = result.runs["perf"][result.runs["skip"] != result.skip]
    assert result.rank == np.sum(others < 7e-6) / 20


def test_a_sure_find_spares_the_other_releases(write):
    script = write(DATA + NEW + TRAIN)
    sure, doubtful = (reproduce(script, perf, offsets=12) for perf in (printed(script, 3), "7e-6"))
    assert list(sure.runs["release"]) == ["4"] * 12
    assert list(doubtful.runs["release"]) == list(np.repeat(["4", "modern", "7", "6"], 12))


@pytest.mark.parametrize(
    ("text", "low", "high"),
    [("1e-005", 9.5e-6, 1.5e-5), ("0.001", 5e-4, 1.5e-3), ("0.0000", 0, 5e-5), ("0", 0, 0)],
)
def test_a_figure_stands_only_for_numbers_that_print_so(text, low, high):
    figure = Published.read(text)
    assert (figure.low, figure.high) == (low, high)


def test_an_error_of_zero_is_not_matched_by_a_small_one(write):
    assert not reproduce(write(DATA + NEW + TRAIN), "0", offsets=3)


def test_the_chance_is_that_of_unrelated_runs():
    random, figure = np.random.default_rng(0), Published.read("0.5000")
    samples = random.uniform(size=(400, 2000))
    stated = np.mean([figure.chance(values, values) for values in samples])
    hits = ((samples >= figure.low) & (samples <= figure.high)).any(axis=1).mean()
    assert hits / 2 < stated < 2 * hits


def test_every_train_call_counts_even_without_a_record(write):
    inner = "function net = fit(p, t)\n" + NEW + TRAIN.replace("[net, tr]", "net")
    write(inner, "fit.m")
    script = write(DATA + "order = randperm(7);\nfor k = 1:3, net = fit(p, t); end\n")
    result = reproduce(script, "9.85186e-06", offsets=30, release="4")
    assert (result.skip, result.call) == (23, 3)
    assert result.chance < 0.01


def test_a_modern_script_is_found_by_its_best_validation_error(write):
    script = write("x = 0:0.1:3; [net, tr] = train(fitnet(2, 'trainscg'), x, sin(3 * x));")
    tr = Script(script).run(skip=7)["tr"]
    result = reproduce(script, f"{tr.best_vperf:.5g}", tr.best_epoch, offsets=9, field="best_vperf")
    assert result.command == "nntoolbox run paper.m --skip 7"


def test_the_search_prints_draws_and_writes_nothing(write, capsys, tmp_path):
    outputs = "plot(tr.perf); saveas(gcf, 'a.png'); save net net; csvwrite('w.csv', p); p\n"
    script = write(DATA + NEW + TRAIN + outputs)
    with pinned_engine("numpy"):
        result = reproduce(script, "6.36243e-06", offsets=3, release="4")
    assert result.command == "nntoolbox run paper.m --skip 0 --engine numpy"
    assert [path.name for path in tmp_path.iterdir()] == ["paper.m"]
    assert capsys.readouterr() == ("", "")


def test_a_script_that_reads_back_what_it_wrote_is_found(write):
    write("1,2,3,4", "t.csv")  # of an earlier run
    store = "save start net; csvwrite('t.csv', t); clear net t; load start; t = csvread('t.csv');"
    script = write(DATA + NEW + store + TRAIN)
    assert reproduce(script, "6.36243e-06", offsets=2, release="4").skip == 0
    assert Path("t.csv").read_text() == "1,2,3,4"
    assert printed(script, 0) == "6.36243e-06"


def test_the_session_is_left_alone(write):
    nn.use_release("modern")
    reproduce(write(DATA + NEW + TRAIN), "0.5", offsets=3)
    assert round(nn.rand(), 4) == 0.8147
    assert nn.traingd("pdefaults").epochs == 1000
    assert selected_engine() == "auto"


def test_a_script_that_seeds_itself_has_one_start(write):
    script = write("rand('state', 3);\n" + DATA + NEW + TRAIN)
    found, missed = (reproduce(script, perf) for perf in (printed(script, 0), "9.85186e-06"))
    assert found.skip == 0 and not missed
    assert list(missed.runs["skip"]) == [0, 0, 0, 0]
    assert "Skipping changes nothing" in str(found) and "Skipping changes nothing" in str(missed)


@pytest.mark.parametrize("seeding", ["rng('shuffle');", "rand('state', sum(100 * clock));"])
def test_a_script_that_seeds_from_the_clock_cannot_be_found(seeding, write):
    result = reproduce(write(seeding + DATA + NEW + TRAIN), "1e-5")
    assert not result and "starts differently each time" in str(result)


def test_starts_that_fail_are_counted_and_passed_over(write):
    check = "if net.b{2} < -0.5, error('bad luck'); end\n"
    result = reproduce(write(DATA + NEW + check + TRAIN), "9.85186e-06", offsets=60, release="4")
    assert result.skip == 50
    assert f"{60 - len(result.runs['skip'])} of the 60 starts stopped" in str(result)
    assert "line 3" in str(result) and "bad luck" in str(result)


def test_a_failure_after_training_keeps_the_run(write):
    script = write(DATA + NEW + TRAIN + "error('at the end');")
    assert reproduce(script, "9.85186e-06", offsets=60, release="4").skip == 50


@pytest.mark.parametrize(
    "endless",
    [
        "while 1, try, net = train(net, p, t); catch, end, end",
        "net.trainFcn = 'traingd'; net.trainParam.lr = 0; net.trainParam.epochs = Inf;",
    ],
)
def test_starts_that_never_end_are_given_up(endless, write):
    script = write(DATA + NEW + f"if net.b{{2}} < -0.8, {endless} end\n" + TRAIN)
    result = reproduce(script, "9.85186e-06", offsets=60, release="4", patience=300)
    assert result.skip == 50
    assert "given up" in str(result)


def test_chaotic_training_is_called_sensitive(write):
    text = (
        "p = -1:0.1:1; net = newff([-1 1], [6 1], {'tansig', 'purelin'}, 'traincgf');\n"
        "net.trainParam.epochs = 150; [net, tr] = train(net, p, sin(9 * p));"
    )
    script = write(text)
    usual, missed = (
        reproduce(script, perf, offsets=offsets, release="4", jobs=1)
        for perf, offsets in ((printed(script, 5), 7), ("0.123456", 3))
    )
    assert usual.command == "nntoolbox run paper.m --skip 5"
    assert usual.sensitive and "another computer may give" in " ".join(str(usual).split())
    assert missed.sensitive and "a miss proves nothing" in " ".join(str(missed).split())


def words(result):
    return " ".join(str(result).split())


def test_the_matlabs_that_fit_are_named(write):
    script = write(DATA + NEW.replace("trainrp", "trainlm") + TRAIN)
    result = reproduce(script, printed(script, 4, "R2011a"), offsets=6)
    assert (result.skip, result.releases) == (4, ["6", "7"])
    assert result.command.endswith("--skip 4 --release 7")
    assert "fits toolbox 6 (R2008a to R2010a) and toolbox 7 (R2010b to R2012a)." in words(result)


def test_releases_that_lack_the_constructor_are_left_out(write):
    script = write("x = 0:0.1:3; net = train(fitnet(2), x, sin(3 * x));")
    assert set(reproduce(script, "123.456", offsets=2).runs["release"]) == {"7", "modern"}


@pytest.mark.parametrize("line", ["rmse", "disp(rmse)", "fprintf('误差%.4f, 1 of 2', -rmse)"])
@pytest.mark.parametrize("keyword", ["perf", "printed"])
def test_a_number_that_the_script_prints_is_found(write, capsys, line, keyword):
    Path("paper.m").write_text(
        DATA + NEW + TRAIN + f"rmse = 5 + sim(net, [0; 2]);\n{line}", "utf-8"
    )
    figure = f"{Script('paper.m').run(skip=6, silent=True)['rmse']:.4f}"
    result = reproduce("paper.m", offsets=8, encoding="utf-8", **{keyword: figure})
    assert (result.skip, result.release, result.perf) == (6, "4", float(figure))
    assert "the run prints" in words(result)
    assert capsys.readouterr().out == ""


def test_the_data_may_come_from_outside(write):
    script, data = write(NEW + TRAIN), {"p": thesis.INPUTS, "t": thesis.TARGETS}
    nn.save(
        "data.mat", **{name: np.atleast_2d(value).astype(float) for name, value in data.items()}
    )
    loaded = reproduce(script, "9.85186e-06", offsets=51, load="data.mat")
    assert loaded.command == "nntoolbox run paper.m --skip 50 --load data.mat"
    given = reproduce(script, "9.85186e-06", offsets=51, variables=data)
    assert given.command == """Script('paper.m').run(variables, release="4", skip=50)"""


def test_data_that_is_printed_before_training_is_no_match(write):
    script = write("x = 3.1416\n" + DATA + NEW + TRAIN + "y = sim(net, [0; 2])")
    assert not reproduce(script, printed="3.1416", offsets=3)


def test_a_printed_number_needs_no_train_call(write):
    result = reproduce(write("fprintf('%.6f', rand)"), printed="0.126987", offsets=5)
    assert (result.skip, result.releases) == (2, ["6", "7", "modern"])
    assert reproduce(lambda: print(nn.rand()), printed="0.606843", offsets=5).skip == 2


def test_a_seed_for_randn_alone_does_not_hide_the_offset(write):
    script = write("randn('seed', 5);\n" + DATA + NEW + TRAIN)
    found, missed = (reproduce(script, perf, offsets=5) for perf in (printed(script, 3), "0.5"))
    assert found.skip == 3
    assert "Skipping changes nothing" not in words(found) + words(missed)


def test_a_figure_far_from_every_run_is_no_likely_coincidence():
    values = np.random.default_rng(0).uniform(0.08, 0.1, 6000)
    assert Published.read("0.012").chance(values, values) < 1e-6
    assert Published.read("0.012").chance(values, values, is_found=True) < 0.02
    assert Published.read("0.090").chance(values, values) > 0.99


def test_the_release_of_a_textbook_figure_is_named(shared):
    with pinned_engine("compiled"):
        result = reproduce(shared("golden/middle/v6_bowl_epochs.m"), "5.5682", offsets=2)
    assert (result.skip, result.releases) == (0, ["6"])
    assert "R2008a to R2010a" in words(result)


def test_a_function_is_judged_by_the_record_that_it_returns():
    def twice():
        nets = [nn.newff([[-1, 2], [0, 5]], [3, 1], ["tansig", "purelin"], "trainrp") for _ in "ab"]
        for net in nets:
            net.trainParam.goal = 1e-5
        first, _ = (nn.train(net, thesis.INPUTS, thesis.TARGETS) for net in nets)
        return first

    result = reproduce(twice, 9.85186e-06, offsets=60)
    assert result.command == 'use_release("4"); rand(1, 50)'


@pytest.mark.parametrize("text", ["9.85186e-006", " 9,85186E−06", "9.85186×10^-6", "0.00000985186"])
def test_a_figure_is_read_as_papers_print_it(text):
    figure = Published.read(text)
    assert (figure.low, figure.high, figure.digits) == (9.851855e-6, 9.851865e-6, 6)


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("x = 1;", {}, "never calls train"),
        (DATA + NEW + TRAIN, {"perf": None, "printed": "0.1"}, "prints no number"),
        (NEW, {"printed": "0.1"}, "give one figure"),
        ("error('no data');", {}, "no data"),
        (NEW, {"perf": "-1"}, "as it was printed"),
        (NEW, {"perf": "nan"}, "as it was printed"),
        (NEW, {"release": "new"}, "expected a MATLAB"),
        (NEW, {"offsets": 0}, "offsets"),
        (NEW, {"offsets": 10**9}, "at most"),
        (DATA + NEW + TRAIN, {"field": "best_vperf"}, "holds out no"),
    ],
)
def test_what_cannot_be_searched_is_named(text, options, message, write):
    with pytest.raises(ValueError, match=message):
        reproduce(write(text), **{"perf": "0.1", "offsets": 3, **options})


def test_a_record_may_be_a_dict():
    def record():
        return {"perf": [1, nn.rand()]}

    assert reproduce(record, "0.606843", 1, offsets=5).skip == 2


def test_a_function_that_fails_is_shown_with_its_line():
    with pytest.raises(ValueError, match=r"(?s)test_reproduce.py.*KeyError: 'p'"):
        reproduce(lambda: {}["p"], "0.1")


def test_a_function_must_return_a_record():
    with pytest.raises(ValueError, match="must return tr"):
        reproduce(lambda: 0.1, "0.1")
