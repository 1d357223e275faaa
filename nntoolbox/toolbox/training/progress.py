"""A progress bar for a long run that prints nothing: what stands in for MATLAB's window."""

import sys
from math import inf
from typing import TYPE_CHECKING, Any

from nntoolbox.engine.task import History, Stop

if TYPE_CHECKING:
    from nntoolbox.toolbox.training.job import TrainingJob

PATIENCE_SECONDS = 1.5


def bar_for(job: "TrainingJob") -> "ProgressBar | None":
    """A bar for this job, if it wants one and somebody is watching."""
    if not job.parameters.get("showWindow", False):
        return None
    on_terminal = hasattr(sys.stderr, "isatty") and sys.stderr.isatty()
    return ProgressBar(job) if on_terminal or "ipykernel" in sys.modules else None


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
        error = f"{model.performance} {performance:.4g}" if "goal" in self._job.parameters else ""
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
