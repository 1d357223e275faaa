"""``nntoolbox replay``: our results beside four that MATLAB printed."""

import argparse

from nntoolbox.study import thesis

_ROW = "{:<10}{:<9}{:<29}{:<29}{}"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """There are none."""


def execute(arguments: argparse.Namespace) -> int:
    print('The thesis "Improving the BP algorithm, and its application" (MATLAB 7.0), replayed\n')
    print(_ROW.format("trainer", "network", "published mse", "nntoolbox", "").rstrip())
    differing = 0
    for published in thesis.PUBLISHED:
        ours = thesis.replay(published.trainer, published.network)
        ends = (f"{run.performance} at {run.epochs} epochs" for run in (published, ours))
        verdict = "same" if ours == published else "DIFFERENT"
        print(_ROW.format(ours.trainer, ours.network, *ends, verdict))
        differing += ours != published
    if differing:
        print(
            f"\n{differing} of the {len(thesis.PUBLISHED)} results differ from the published ones."
        )
    else:
        print("\nEvery printed digit agrees.")
    return 1 if differing else 0
