"""When helper threads join and leave, on a clock that the test sets."""

import pytest

from nntoolbox.engine import helpers, machine

PACE = 1e-5  # seconds an epoch, alone


@pytest.fixture
def train(monkeypatch):
    """Simulate runs with a given pace under help. Gives the share of the time that was helped."""
    monkeypatch.setenv("NUMBA_NUM_THREADS", "2")
    now, working = [0.0], []
    monkeypatch.setattr(helpers, "perf_counter", lambda: now[0])

    def start(threads):
        working.append(threads)
        return working.clear

    policy = helpers.Helpers(helpers.Team(2, start))

    def runs(count, epochs, helped_pace):
        began, helped = now[0], 0.0
        for _ in range(count):
            left, seconds = epochs, 0.0
            while left:
                longest = min(policy.before_stretch(seconds, PACE, None), 0.01)
                made = min(left, round(longest / PACE))
                taken = made * (helped_pace if working else PACE)
                helped += taken * bool(working)
                left, seconds, now[0] = left - made, seconds + taken, now[0] + taken
                policy.after_stretch(taken, made)
            policy.after_run(seconds)
            assert not working
        return helped / (now[0] - began)

    return runs


def test_short_runs_start_no_thread(train):
    assert train(100, 20, PACE / 2) == 0


@pytest.mark.parametrize(("count", "epochs"), [(1, 100_000), (100, 300)])
def test_helpers_that_pay_stay(count, epochs, train):
    assert train(count, epochs, PACE / 1.8) > 0.95


@pytest.mark.parametrize(("count", "epochs"), [(1, 1_000_000), (3000, 300)])
@pytest.mark.parametrize("helped_pace", [PACE, 2 * PACE])
def test_helpers_that_do_not_pay_leave_and_return_when_they_do(count, epochs, helped_pace, train):
    assert train(count, epochs, helped_pace) < 0.03
    assert train(count, epochs, PACE / 1.8) > 0.5


@pytest.mark.parametrize(("limits", "threads"), [([150_000, 100_000], 1), ([200_000, 100_000], 2)])
def test_a_container_limits_the_threads(limits, threads, monkeypatch):
    monkeypatch.delenv("NUMBA_NUM_THREADS", raising=False)
    monkeypatch.setattr(machine.os, "sched_getaffinity", lambda _: range(64), raising=False)
    monkeypatch.setattr(machine, "_limits", lambda name: limits)
    monkeypatch.setattr(machine, "_container_cores", machine._container_cores.__wrapped__)
    assert machine.claim_cores("test", 8) == threads
    machine.release_cores("test")
