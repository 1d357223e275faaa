"""Any workers give the same results, and Ctrl-C keeps what they have finished."""

import subprocess
import sys
import threading
from pathlib import Path

import joblib
import numpy as np
import pytest

from nntoolbox.engine.selection import pinned_engine
from nntoolbox.study import compare, grow, reproduce, workers
from nntoolbox.study.thesis import INPUTS as P
from nntoolbox.study.thesis import TARGETS as T

SCRIPT = Path(__file__).parents[2] / "matlab_examples" / "appendix4_trainrp.m"


def both_studies(jobs=None):
    settings = {"epochs": 30, "goal": 1e-5}
    result = compare(P, T, ["traingdx", "trainrp"], [2, 3], 6, settings, (P, T), jobs)
    search = reproduce(SCRIPT, "9.85e-6", offsets=8, jobs=jobs)
    runs = {name: column for name, column in result.runs.items() if name != "time"}
    return runs, result.network(-1).IW[1, 1], search.runs, str(search)


@pytest.mark.parametrize(
    ("backend", "engine"), [("threading", "numpy"), ("threading", "compiled"), ("loky", "compiled")]
)
def test_results_are_the_same_on_any_backend(backend, engine):
    with pinned_engine(engine):
        alone = both_studies(jobs=1)
        with joblib.parallel_config(backend, n_jobs=2):
            np.testing.assert_equal(both_studies(), alone)


def test_the_same_call_runs_on_a_dask_cluster():
    distributed = pytest.importorskip("distributed")
    local = {"host": "127.0.0.1", "dashboard_address": None, "worker_dashboard_address": None}
    with (
        distributed.LocalCluster(n_workers=2, threads_per_worker=2, **local) as cluster,
        distributed.Client(cluster) as client,
        pinned_engine("numpy"),
    ):
        alone = both_studies(jobs=1)
        with joblib.parallel_config("dask"):
            np.testing.assert_equal(both_studies(), alone)
        used = client.run(lambda dask_worker: dask_worker.state.executed_count)
    assert sum(used.values()) > 10


def test_a_study_is_compiled_unless_numpy_is_chosen():
    def engine(starts, jobs):
        return compare(P, T, "trainrp", 3, starts, {"epochs": 9000, "goal": 1}, jobs=jobs).engine

    assert engine(1, 1) == engine(20, 2) == "compiled"
    with pinned_engine("numpy"):
        assert engine(20, 1) == "numpy"


@pytest.fixture
def ctrl_c(monkeypatch):
    """Interrupt the study when its sixth piece of work arrives."""
    arrivals = iter(range(1, 1_000_000))

    def advance(progress, runs):
        if next(arrivals) == 6:
            raise KeyboardInterrupt

    monkeypatch.setattr(workers.Progress, "advance", advance)


@pytest.mark.parametrize("jobs", [1, 2])
def test_ctrl_c_keeps_the_finished_runs(jobs, ctrl_c, capsys):
    arguments = P, T, ["traingd", "traingdx"], 3, 200, {"epochs": 8000}
    with pinned_engine("compiled"):
        part, whole = compare(*arguments, jobs=jobs), compare(*arguments)
    assert part.interrupted and not whole.interrupted
    assert 0 < len(part.runs["perf"]) < 400
    places = part.runs["start"] - 1 + 200 * (part.runs["trainer"] == "traingdx")
    np.testing.assert_array_equal(part.runs["perf"], whole.runs["perf"][places])
    assert "interrupted" in str(part) and "interrupted" in capsys.readouterr().err


def test_ctrl_c_stops_threads_in_the_middle_of_a_run(monkeypatch):
    def interrupt(progress, runs):
        raise KeyboardInterrupt

    monkeypatch.setattr(workers.Progress, "advance", interrupt)
    before = set(threading.enumerate())
    endless = {"epochs": 5, "traingd": {"epochs": np.inf, "lr": 0}}
    with pinned_engine("compiled"):
        result = compare(P, T, ["traingd", "trainrp"], 3, 1, endless, jobs=2)
    for thread in set(threading.enumerate()) - before:
        thread.join(20)
        assert not thread.is_alive()
    assert list(result.runs["trainer"]) == ["trainrp"]


def test_ctrl_c_ends_a_growth_with_its_evidence(ctrl_c):
    growth = grow(P, T, "traingd", 1, 4, {"goal": 1e-9, "epochs": 5}, jobs=1)
    assert growth.hidden is None
    assert growth.comparison.interrupted and list(growth.shares) == [1, 2]


def test_ctrl_c_reports_on_the_starts_tried(ctrl_c):
    result = reproduce(SCRIPT, "1.59423", offsets=200, jobs=1)
    assert result.interrupted and 0 < len(result.runs["skip"]) < 400
    assert "interrupted" in str(result)


def test_a_bar_shows_long_work_on_a_terminal(monkeypatch, capsys):
    monkeypatch.setattr(workers, "PATIENCE_SECONDS", 0)
    compare(P, T, "trainrp", 3, 8)
    assert capsys.readouterr().err == ""
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    compare(P, T, "trainrp", 3, 8)
    assert "/8 " in capsys.readouterr().err


def test_the_package_is_cheap_to_import():
    code = "import sys, nntoolbox.study.thesis; print(sys.modules.keys() & {'joblib', 'numba'})"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
