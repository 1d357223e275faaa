"""The thesis "BP算法的改进及其应用": can we get its numbers, and were they luck?

Usage: python study_thesis.py [folder]. It rewrites the tables and pictures of docs/thesis.md.
"""

import sys
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np
from pages import DOCS, put_picture, put_table

from nntoolbox.study import Comparison, compare, reproduce
from nntoolbox.study.text_tables import percent, spread
from nntoolbox.study.thesis import INPUTS, PUBLISHED, TARGETS, Figure

STARTS, EPOCHS, GOAL = 200, 300, 1e-5
USED_RATE, INTENDED_RATE = 0.01, 0.05
ERROR, SPEED = "final mse", "epochs to the goal"


def found_runs() -> list[list[str]]:
    rows = [["trainer", "published mse", "epochs", "`--skip`", "release", "our mse", "our epochs"]]
    for figure in PUBLISHED:
        (script,) = Path(__file__).parent.glob(f"appendix*_{figure.trainer}.m")
        run = reproduce(script, figure.performance, figure.epochs, offsets=100)
        ours = [str(run.skip), str(run.release), f"{run.perf:g}", str(run.epochs)]
        rows.append([figure.trainer, figure.performance, str(figure.epochs), *ours])
    return rows


def from_many_starts(rate: float) -> Comparison:
    trainers = [figure.trainer for figure in PUBLISHED]
    settings = {"epochs": EPOCHS, "goal": GOAL, "lr": rate}
    return compare(INPUTS, TARGETS, trainers, 3, STARTS, settings)


def scores(result: Comparison, figure: Figure, measure: str) -> np.ndarray:
    """One number for each start, where less is better."""
    runs, own = result.runs, result.runs["trainer"] == figure.trainer
    if measure == ERROR:
        return np.where(np.isnan(runs["perf"]), np.inf, runs["perf"])[own]
    return np.where(runs["reached"], runs["epochs"], np.inf)[own]


def as_published(figure: Figure) -> str:
    """Runs that reach the goal all end just below it, so only their epochs tell them apart."""
    return ERROR if figure.epochs == EPOCHS else SPEED


def standings(result: Comparison, measure: str = "") -> list[list[str]]:
    titles = ["trainer", "measure", "the thesis's start", "starts that do better"]
    rows = [[*titles, "median (5th to 95th percentile)", "reach the goal"]]
    for figure, reached in zip(PUBLISHED, result.summary["reached"], strict=True):
        chosen = measure or as_published(figure)
        values = scores(result, figure, chosen)
        own = values[figure.network - 1]
        low, median, high = (f"{x:.3g}" if x < np.inf else f">{EPOCHS}" for x in spread(values))
        standing = [f"{own:.3g}", f"{np.sum(values < own)} of {STARTS}"]
        typical = [f"{median} ({low} to {high})", percent(reached)]
        rows.append([figure.trainer, chosen, *standing, *typical])
    return rows


def draw_standings(results: dict[float, Comparison]) -> plt.Figure:
    picture, panels = plt.subplots(2, 2, figsize=(9, 6), layout="constrained", sharey=True)
    for figure, ax in zip(PUBLISHED, panels.flat, strict=True):
        for rate, result in results.items():
            if figure.trainer == "trainrp" and rate == INTENDED_RATE:
                continue  # it has no learning rate
            values = scores(result, figure, as_published(figure))
            own, label = values[figure.network - 1], f"lr = {rate}" * (figure.trainer != "trainrp")
            shares = np.arange(1, STARTS + 1) / STARTS
            (line,) = ax.step(np.sort(values), shares, where="post", label=label or "all starts")
            ax.plot(own, np.mean(values <= own), "o", color=line.get_color(), mec="black")
        ax.plot([], "o", color="white", mec="black", label="the thesis's start")
        ax.set(title=figure.trainer, xlabel=as_published(figure))
        ax.set_xscale("log" if figure.epochs == EPOCHS else "linear")
        ax.legend(fontsize="small", loc="lower right")
    picture.supylabel(f"share of {STARTS} starts that do at least as well", fontsize="medium")
    return picture


def draw_curves(results: dict[float, Comparison]) -> plt.Figure:
    picture, panels = plt.subplots(1, 2, figsize=(9, 3.8), layout="constrained", sharey=True)
    for (rate, result), ax in zip(results.items(), panels, strict=True):
        result.plot(ax)
        ax.set_title(f"lr = {rate}, as {'run' if rate == USED_RATE else 'intended'}")
        ax.label_outer()
    return picture


def main(folder: Path) -> None:
    page = folder / "thesis.md"
    put_table(page, "found", found_runs())
    results = {rate: from_many_starts(rate) for rate in (USED_RATE, INTENDED_RATE)}
    put_table(page, "used", standings(results[USED_RATE]))
    put_table(page, "intended", standings(results[INTENDED_RATE], SPEED)[:-1])  # trainrp has no lr
    put_picture(page, "starts", draw_standings(results))
    put_picture(page, "spread", draw_curves(results))


if __name__ == "__main__":
    main(Path(sys.argv[1]) if len(sys.argv) > 1 else DOCS)
