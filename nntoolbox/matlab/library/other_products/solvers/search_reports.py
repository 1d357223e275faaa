"""What a population search prints and plots of its progress."""

import sys
from collections.abc import Mapping

import numpy as np

from nntoolbox.matlab.core import Value, call, is_empty
from nntoolbox.matlab.library.arguments import Grid, column
from nntoolbox.messages import notice_once
from nntoolbox.values import Cell

_BEST_SCORE_PLOTS = ("gaplotbestf", "pswplotbestf")


class Report:
    """Follows the options Display and PlotFcns."""

    def __init__(self, function: str, options: Mapping[str, Value]) -> None:
        self.function = function
        self.round_name = "Generation" if function == "ga" else "Iteration"
        self.prints = str(options["Display"]).lower().startswith(("iter", "diagnose"))
        asked = options["PlotFcns"]
        plots = asked if isinstance(asked, Cell) else [asked]
        names = [str(plot).lstrip("@") for plot in plots if plot is not None]
        for name in names:
            if name not in _BEST_SCORE_PLOTS:
                notice_once(f"{function} does not draw {name}.")
        self.plots = any(name in _BEST_SCORE_PLOTS for name in names)
        self.rounds: list[tuple[float, float]] = []

    def add(self, evaluations: int, best: float, scores: Grid) -> None:
        known = scores[np.isfinite(scores)]
        mean = float(known.mean()) if known.size else np.nan
        if self.prints:
            if not self.rounds:
                heads = ("Evaluations", "Best f(x)", "Mean f(x)")
                sys.stdout.write(f"\n{self.round_name:>10}{''.join(f'{h:>14}' for h in heads)}\n")
            sys.stdout.write(f"{len(self.rounds):>10}{evaluations:>14}{best:>14.4g}{mean:>14.4g}\n")
        self.rounds.append((best, mean))

    def draw(self) -> None:
        """Plot the scores in the solver's own figure, which a later search draws over."""
        if not self.plots:
            return
        earlier = call("findobj", "Type", "figure", "Name", self.function)
        call("figure", *(("Name", self.function) if is_empty(earlier) else (earlier,)))
        call("clf", nargout=0)
        best, mean = map(column, zip(*self.rounds, strict=True))
        rounds = column(np.arange(float(len(best))))
        call("plot", rounds, best, "k.", rounds, mean, "b.")
        call("legend", "Best", "Mean")
        call("xlabel", self.round_name)
        call("ylabel", "Score")
        call("title", f"Best: {best[-1, 0]:g}, mean: {mean[-1, 0]:g}")
