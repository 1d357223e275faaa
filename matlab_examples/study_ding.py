"""Ding et al. (2014), four trainers on fifteen points in four classes, from many starts.

The paper's points were not published, so ding_points.csv holds stand-ins of our own.
Usage: python study_ding.py [folder]. It rewrites the tables and pictures of docs/ding.md.
"""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from pages import DOCS, put_picture, put_table

from nntoolbox import minmax, newff, sim
from nntoolbox.files.tables.table_finder import read_table
from nntoolbox.study import Comparison, compare, grow
from nntoolbox.study.text_tables import percent, spread

HIDDEN, SETTINGS = 20, {"epochs": 10_000, "goal": 0.001, "lr": 0.1, "mc": 0.95}
TEST_POINTS = np.array([[5.37, 5.11, 5.50, 5.28], [5.78, 5.83, 6.01, 5.97]])
TEST_CODES = np.array([[0, 0, 1, 1], [0, 1, 0, 1]])
# Epochs to the goal, and the largest absolute error on the test points. The paper gives one error
# for its two adaptive trainers together.
PAPER = {
    "traingdm": (np.inf, 0.0827),
    "traingda": (183, 0.0562),
    "traingdx": (131, 0.0562),
    "trainrp": (6, 0.0249),
}
LAYERS = {"linear": ["tansig", "purelin"], "logistic": ["logsig", "logsig"]}  # the paper is silent

table = read_table(Path(__file__).with_name("ding_points.csv"))
points, t = np.array([table["x"], table["y"]]), np.array([table["code1"], table["code2"]])
lowest, span = points.min(axis=1, keepdims=True), np.ptp(points, axis=1, keepdims=True)
p, p_test = (points - lowest) / span, (TEST_POINTS - lowest) / span


def network_of(transfers: list[str]) -> Callable[[int], Any]:
    return lambda hidden: newff(minmax(p), [hidden, 2], transfers)


def epochs_text(epochs: float) -> str:
    return f"{epochs:,.0f}" if epochs < np.inf else f">{SETTINGS['epochs']:,}"


def beside_the_paper(result: Comparison) -> list[list[str]]:
    epochs_titles = ["epochs: paper", "ours", "as few as the paper", "reach the goal"]
    rows = [["trainer", *epochs_titles, "test error: paper", "ours", "all four right"]]
    for trainer, (their_epochs, their_error) in PAPER.items():
        runs = np.flatnonzero(result.runs["trainer"] == trainer)
        reached = result.runs["reached"][runs]
        epochs = np.where(reached, result.runs["epochs"][runs], np.inf)
        errors = np.array([abs(sim(result.network(k), p_test) - TEST_CODES).max() for k in runs])
        rows.append(
            [
                trainer,
                epochs_text(their_epochs),
                "{1} ({0} to {2})".format(*map(epochs_text, spread(epochs))),
                percent(np.mean(epochs <= their_epochs)) if their_epochs < np.inf else "",
                percent(reached.mean()),
                str(their_error),
                "{1:.3f} ({0:.3f} to {2:.3f})".format(*spread(errors)),
                percent(np.mean(errors < 0.5)),
            ]
        )
    return rows


def smallest_sizes(starts: int) -> list[list[str]]:
    rows = [["trainer", *(", ".join(transfers) for transfers in LAYERS.values())]]
    for trainer in PAPER:
        own = {name: SETTINGS[name] for name in ("epochs", "goal")}
        own |= {"lr": SETTINGS["lr"]} if trainer != "trainrp" else {}
        own |= {"mc": SETTINGS["mc"]} if trainer in ("traingdm", "traingdx") else {}
        sizes = [
            grow(
                p, t, trainer, 0.9, starts, own, hidden=range(1, 21), network=network_of(transfers)
            )
            for transfers in LAYERS.values()
        ]
        rows.append([trainer, *(str(size.hidden or "none up to 20") for size in sizes)])
    return rows


def draw_points() -> plt.Figure:
    picture, ax = plt.subplots(figsize=(7, 3.8), layout="constrained")
    for place, code in enumerate(TEST_CODES.T):
        members = (code == t.T).all(axis=1)
        ax.plot(*points[:, members], "o", color=f"C{place}", label=f"class ({code[0]} {code[1]})")
        ax.plot(*TEST_POINTS[:, place], "*", color=f"C{place}", mec="black", ms=14)
    ax.plot([], "*", color="white", mec="black", ms=12, label="the paper's test points")
    ax.set(title="Our stand-in points, not the paper's", xlabel="x", ylabel="y")
    picture.legend(fontsize="small", loc="outside right center")
    return picture


def draw_curves(results: dict[str, Comparison]) -> plt.Figure:
    picture, panels = plt.subplots(1, 2, figsize=(9, 3.8), layout="constrained", sharey=True)
    for (name, result), ax in zip(results.items(), panels, strict=True):
        result.plot(ax)
        ax.set_title(", ".join(LAYERS[name]))
        ax.label_outer()
    return picture


def main(folder: Path, starts: int = 200) -> None:
    page = folder / "ding.md"
    results = {
        name: compare(p, t, list(PAPER), HIDDEN, starts, SETTINGS, network=network_of(transfers))
        for name, transfers in LAYERS.items()
    }
    for name, result in results.items():
        put_table(page, name, beside_the_paper(result))
    put_table(page, "sizes", smallest_sizes(starts // 4))
    put_picture(page, "points", draw_points())
    put_picture(page, "spread", draw_curves(results))


if __name__ == "__main__":
    main(Path(sys.argv[1]) if len(sys.argv) > 1 else DOCS)
