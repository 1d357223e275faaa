"""The progress lines that each release prints.

The engine hands over a stretch of epochs at a time, so only the printed ones cost anything.
"""

import sys
from collections.abc import Iterator
from math import floor, inf, isfinite, log10
from typing import TYPE_CHECKING

import numpy as np

from nntoolbox.engine.task import Floats, History, Stop
from nntoolbox.toolbox.trainers.trainer_table import RULE_TRAINERS

if TYPE_CHECKING:
    from nntoolbox.toolbox.training.job import TrainingJob


def console_for(job: "TrainingJob") -> "Console | None":
    """What prints this job's progress, if its parameters ask for any."""
    release, show = job.model.release, job.parameters["show"]
    if not job.parameters.get("showCommandLine", release.prints_by_default):
        return None
    if release.modern:
        return ModernConsole(job) if show == show else None
    if not isfinite(show):
        return None
    if job.model.trainer in RULE_TRAINERS:
        return ClassicRuleConsole(job)
    return ClassicConsole(job)


class Console:
    """Prints a line at each multiple of `show`, and at the stop."""

    def __init__(self, job: "TrainingJob") -> None:
        self.job, self.parameters = job, job.parameters
        self.trainer = job.model.trainer.upper()
        self.show = int(min(self.parameters["show"], sys.maxsize))

    def __call__(self, history: History, stop: Stop) -> None:
        first, count = int(history["epoch"][0]), len(history["epoch"])
        shown = list(range(-first % self.show, count, self.show))
        if stop and shown[-1:] != [count - 1]:
            shown.append(count - 1)
        text = self.text(history, shown)
        sys.stdout.write(text + self.ending(self.job.stop_message(stop)) if stop else text)
        if text and not stop:
            sys.stdout.flush()

    def text(self, history: History, shown: list[int]) -> str:
        raise NotImplementedError

    def ending(self, message: str) -> str:
        raise NotImplementedError


def _rows(series: list[Floats], shown: list[int]) -> Iterator[tuple[float, ...]]:
    places = np.array(shown, dtype=np.intp)
    return zip(*[one[places].tolist() for one in series], strict=True)


class ClassicConsole(Console):
    """Toolbox 4's lines."""

    def __init__(self, job: "TrainingJob") -> None:
        super().__init__(job)
        self.names, self.template = self.layout()

    def layout(self) -> tuple[list[str], str]:
        """The series that a line shows, and its text with a place for each."""
        job, parameters, trainer = self.job, self.parameters, self.job.model.trainer
        goal, min_grad = parameters["goal"], parameters["min_grad"]
        parts = {"epoch": f"Epoch %g/{parameters['epochs']:g}"}
        if parameters["time"] < inf:
            parts["seconds"] = "Time %4.1f%%" if trainer == "trainlm" else "Time %g%%"
        if goal < inf:
            parts["performance"] = f"{job.model.performance.upper()} %g/{goal:g}"
        if trainer == "trainbr":
            parts["weight_squares"] = "SSW %g"
            if min_grad < inf:
                parts["gradient"] = f"Grad %4.2e/{min_grad:4.2e}"
            parts["effective_weights"] = f"#Par %4.2e/{len(job.model.wiring.learned_places):g}"
        elif min_grad < inf:
            parts["gradient"] = f"Gradient %g/{min_grad:g}"
        search = f"-{parameters['searchFcn']}" if job.method.searches else ""
        return list(parts), f"{self.trainer}{search}, {', '.join(parts.values())}\n"

    def text(self, history: History, shown: list[int]) -> str:
        series = [history[name] for name in self.names]
        if "seconds" in self.names:
            limit = self.parameters["time"]
            series[1] = 100 * series[1] / limit if limit else np.full_like(series[1], inf)
        text = "".join([self.template % row for row in _rows(series, shown)])
        return text.replace("nan", "NaN").replace("inf", "Inf")

    def ending(self, message: str) -> str:
        return f"{self.trainer}, {message}\n\n"


class ClassicRuleConsole(ClassicConsole):
    """Toolbox 4's lines for trainb, and for trainc and trainr, which show no performance."""

    def layout(self) -> tuple[list[str], str]:
        model, parameters = self.job.model, self.parameters
        parts = {"epoch": f"Epoch %g/{parameters['epochs']:g}"}
        if parameters["time"] < inf:
            parts["seconds"] = "Time %g%%"
        if model.trainer == "trainb" and model.performance and parameters["goal"] < inf:
            parts["performance"] = f"{model.performance.upper()} %g/{parameters['goal']:g}"
        ending = ".\n" if model.trainer == "trainb" else "\n"
        return list(parts), f"{self.trainer}, {', '.join(parts.values())}{ending}"


class ModernConsole(Console):
    """The lines of ``showCommandLine``."""

    def __init__(self, job: "TrainingJob") -> None:
        super().__init__(job)
        parameters, self.lowest = self.parameters, inf
        self.is_bayesian = job.model.trainer == "trainbr"
        series = job.series_names()
        parts = {"epoch": ("Epoch", parameters["epochs"]), "seconds": ("Time", parameters["time"])}
        if "perf" in series:
            parts["performance"] = ("Performance", parameters["goal"])
        if "gradient" in series:
            parts["gradient"] = ("Gradient", parameters["min_grad"])
        if job.method.uses_jacobian:
            parts["damping"] = ("Mu", parameters["mu_max"])
        if self.is_bayesian:
            parts["effective_weights"] = ("Effective # Param", 0)
            parts["weight_squares"] = ("Sum Squared Param", 0)
        if "val_fail" in series:
            parts["failures"] = ("Validation Checks", parameters["max_fail"])
        self.names = list(parts)
        self.template = ", ".join(
            f"{label} %s/{_short(limit)}" if limit < inf else f"{label} %s"
            for label, limit in parts.values()
        )

    def text(self, history: History, shown: list[int]) -> str:
        history = {**history, "seconds": history["seconds"].round(3)}
        if not self.is_bayesian:
            history["performance"] = np.fmin(
                np.fmin.accumulate(history["performance"]), self.lowest
            )
            self.lowest = history["performance"][-1]
        rows = _rows([history[name] for name in self.names], shown)
        lines = [self.template % tuple(map(_short, row)) + "\n" for row in rows]
        if history["epoch"][0] == 0:
            title = f"Training {self.job.model.name} with {self.trainer}."
            lines.insert(0, f"Calculation mode: MEX\n\n{title}\n")
        return "".join(lines)

    def ending(self, message: str) -> str:
        return f"Training with {self.trainer} completed: {message}\n \n"


def _short(number: float) -> str:
    """A number as MATLAB's num2str writes it."""
    if not isfinite(number):
        return f"{number}".replace("nan", "NaN").replace("inf", "Inf")
    if number % 1 == 0 and abs(number) < 1e15:
        return str(int(number))
    return f"{number:.{min(max(5, floor(log10(abs(number))) + 5), 16)}g}"
