"""The training record, `tr`."""

from typing import TYPE_CHECKING, Any

import numpy as np

from nntoolbox import spelling
from nntoolbox.engine.task import Result
from nntoolbox.toolbox.html_table import html_table
from nntoolbox.toolbox.model.core import Model
from nntoolbox.toolbox.model.parameters import INDEX_LISTS, plain_fields
from nntoolbox.toolbox.trainers.trainer_table import SERIES
from nntoolbox.values import Cell, IndexList, Struct

if TYPE_CHECKING:
    from nntoolbox.toolbox.training.job import TrainingJob

_SETS = ("train", "val", "test")
PERFORMANCES = ("perf", "vperf", "tperf")
_MODERN_ONLY = (
    *("time", "gradient", "val_fail", "best_epoch", "best_perf", "best_vperf", "best_tperf"),
    *("trainMask", "valMask", "testMask", *INDEX_LISTS),
)


class TrainingRecord(Struct):
    """What happened in training. Each series has an entry for every epoch, from 0."""

    __slots__ = ("_scaling",)  # for the display alone: MATLAB's record has no such field
    _scaling: str

    def __getattr__(self, name: str) -> Any:
        if name in _MODERN_ONLY and "states" not in self:
            advice = spelling.spelled(
                'call use_release("modern") before making the network', "run with --release modern"
            )
            raise AttributeError(
                f"Toolbox 4's record has no field {name!r}. For the modern record, {advice}."
            )
        return super().__getattr__(name)

    def __repr__(self) -> str:
        from nntoolbox.toolbox.training.summary import describe_record

        return describe_record(vars(self), getattr(self, "_scaling", ""))

    def _repr_html_(self) -> str:
        from nntoolbox.toolbox.training.summary import facts, title

        rows = facts(vars(self), getattr(self, "_scaling", ""))
        return html_table(title(vars(self)), rows.items())


def make_record(job: "TrainingJob", result: Result) -> TrainingRecord:
    model = job.model
    if model.release.full_record:
        record = TrainingRecord(_full_fields(job, result))
    else:
        record = TrainingRecord(_short_fields(job, result))
    record._scaling = _scaling(model) if model.prepare or model.finish else "none"
    return record


def _scaling(model: Model) -> str:
    scaled = [
        f"{side} by {names}"
        for side, ports in (("inputs", model.inputs), ("targets", model.outputs.values()))
        for port in ports
        if (names := ", ".join([name for name, _ in port.steps]))
    ]
    return "; ".join(dict.fromkeys(scaled))


def _series(result: Result, names: tuple[str, ...]) -> dict[str, Any]:
    series: dict[str, Any] = {name: result.history[SERIES[name]] for name in names}
    series["epoch"] = series["epoch"].astype(np.int64)
    return series


def _short_fields(job: "TrainingJob", result: Result) -> dict[str, Any]:
    """Toolbox 4's series, with what is needed to read them."""
    model = job.model
    fields = _series(result, job.series_names())
    if model.trainer == "trainlm" and job.sets.validation:
        fields["vperf"] = np.fmin.accumulate(fields["vperf"])
    fields["stop"], fields["num_epochs"] = job.stop_message(result.stop), len(fields["epoch"]) - 1
    fields["trainFcn"], fields["performFcn"] = model.trainer, model.performance
    fields["goal"] = job.parameters["goal"]
    if model.choices["divide"].function and not job.sets.are_given:
        fields["divideFcn"] = model.choices["divide"].function
        fields |= _indices(job) | _masks(job)
        fields |= {"best_epoch": result.best_epoch} | _best(result)
    return fields


def _full_fields(job: "TrainingJob", result: Result) -> dict[str, Any]:
    model = job.model
    division, division_parameters = model.choices["divide"]
    if job.sets.are_given:
        division, division_parameters = "divideind", _indices(job)
    series = _series(result, job.series_names())
    return {
        "trainFcn": model.trainer,
        "trainParam": Struct(model.train_parameters),
        "performFcn": model.performance,
        "performParam": Struct(model.perform_parameters),
        "derivFcn": model.derivative,
        "divideFcn": division or "dividetrain",
        "divideMode": model.divide_mode,
        "divideParam": Struct(division_parameters),
        **_indices(job),
        "stop": job.stop_message(result.stop),
        "num_epochs": len(series["epoch"]) - 1,
        **_masks(job),
        "best_epoch": result.best_epoch,
        "goal": job.parameters.get("goal", np.nan),
        "states": Cell(series),
        **series,
        **(_best(result) if "perf" in series else {}),
    }


def _indices(job: "TrainingJob") -> dict[str, Any]:
    return {name: IndexList(one + 1) for name, one in zip(INDEX_LISTS, job.sets.split, strict=True)}


def _masks(job: "TrainingJob") -> dict[str, Any]:
    return {f"{name}Mask": mask for name, mask in zip(_SETS, job.sets.masks(), strict=True)}


def _best(result: Result) -> dict[str, Any]:
    history, epoch = result.history, result.best_epoch
    return {f"best_{name}": history[SERIES[name]].item(epoch) for name in PERFORMANCES}


def is_record_fields(structure: object) -> bool:
    """Whether a structure, as read from a file, is a training record."""
    return isinstance(structure, Struct) and all(
        name in structure and np.asarray(structure[name]).dtype.kind in "fiu"
        for name in ("epoch", *PERFORMANCES)
    )


def record_from_fields(structure: Struct) -> TrainingRecord:
    """A record with the types that `train` gives, from a structure of two-dimensional arrays."""
    fields = dict(vars(structure))
    states = fields.get("states")
    series = {*SERIES, *(states if isinstance(states, Cell) else ())}
    for name, value in fields.items():
        if name in INDEX_LISTS:
            fields[name] = IndexList(np.ravel(value))
        elif name in series:
            fields[name] = np.ravel(value).astype(np.int64 if name == "epoch" else np.float64)
        elif name in ("num_epochs", "best_epoch") and np.size(value) == 1:
            fields[name] = int(np.asarray(value).item())
        elif isinstance(value, Struct):
            fields[name] = Struct(plain_fields(value))
        elif isinstance(value, np.ndarray) and value.size == 1:
            fields[name] = value.item()
    fields.setdefault("stop", "")
    fields.setdefault("num_epochs", len(fields["epoch"]) - 1)
    return TrainingRecord(fields)
