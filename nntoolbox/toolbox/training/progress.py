"""What stands in for MATLAB's training window: a progress bar, or in a notebook a curve."""

import sys
from math import inf, isfinite
from typing import TYPE_CHECKING, Any

from nntoolbox.engine.task import History, Observer, Stop
from nntoolbox.messages import in_notebook, notebook_shell
from nntoolbox.session import current_session

if TYPE_CHECKING:
    from nntoolbox.toolbox.training.job import TrainingJob
    from nntoolbox.toolbox.training.live_curve import LiveCurve

PATIENCE_SECONDS = 1.5


def curve_for(job: "TrainingJob") -> "LiveCurve | None":
    """A live error curve, if this is a notebook and MATLAB would have opened a window."""
    if not notebook_shell() or current_session().script.silent or "goal" not in job.parameters:
        return None
    # Toolbox 4 has no showWindow: it draws the curve whenever it prints its progress.
    if not job.parameters.get("showWindow", isfinite(job.parameters["show"])):
        return None
    from nntoolbox.toolbox.training.live_curve import LiveCurve

    return LiveCurve(job.model.trainer, job.model.performance, job.parameters["goal"])


def together(first: Observer | None, second: Observer | None) -> Observer | None:
    """One observer for both."""
    if first is None or second is None:
        return first or second

    def both(history: History, stop: Stop) -> None:
        first(history, stop)
        second(history, stop)

    return both


def bar_for(job: "TrainingJob") -> "ProgressBar | None":
    """A bar for this job, if it wants one and somebody is watching."""
    if not job.parameters.get("showWindow", False):
        return None
    on_terminal = hasattr(sys.stderr, "isatty") and sys.stderr.isatty()
    return ProgressBar(job) if on_terminal or in_notebook() else None


class ProgressBar:
    """Appears once training has lasted a while, and leaves nothing behind."""

    def __init__(self, job: "TrainingJob") -> None:
        self._job = job
        self._bar: Any = None

    def __call__(self, history: History, stop: Stop) -> None:
        if stop or history["seconds"][-1] < PATIENCE_SECONDS:
            return
        model, epoch = self._job.model, int(history["epoch"][-1])
        performance = history["performance"][-1]
        if "goal" in self._job.parameters:
            error = f"{model.performance} {performance:.4g}"
        else:
            error = ""
        if self._bar is None:
            from tqdm import tqdm

            epochs = self._job.parameters["epochs"]
            self._bar = tqdm(
                desc=model.trainer,
                total=int(epochs) if epochs < inf else None,
                initial=epoch,
                unit=" epochs",
                postfix=error,
                leave=False,
            )
        self._bar.set_postfix_str(error, refresh=False)
        self._bar.update(epoch - self._bar.n)

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()
