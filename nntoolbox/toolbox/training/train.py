"""`train` and its call forms."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

from nntoolbox.engine.task import Result
from nntoolbox.toolbox.arguments import as_fields, as_whole, is_empty, outputs
from nntoolbox.toolbox.arguments.aliases import DataLike
from nntoolbox.toolbox.arguments.call_forms import without_options
from nntoolbox.toolbox.arguments.name_value import in_any_case
from nntoolbox.toolbox.model.choices import in_force
from nntoolbox.toolbox.model.core import Model, model_of
from nntoolbox.toolbox.network import Network
from nntoolbox.toolbox.simulation import running
from nntoolbox.toolbox.trainers.trainer_table import RULE_TRAINERS
from nntoolbox.toolbox.training.console import console_for
from nntoolbox.toolbox.training.job import TrainingJob
from nntoolbox.toolbox.training.progress import bar_for, curve_for, together
from nntoolbox.toolbox.training.samples import Arguments
from nntoolbox.values import Struct

Run = Callable[[TrainingJob], Result]
_stand_in: ContextVar[Run | None] = ContextVar("stand_in", default=None)


@contextmanager
def intercepted(run: Run) -> Iterator[None]:
    """Have `run` drive the engine for each `train` call in this block, in place of the display."""
    token = _stand_in.set(run)
    try:
        yield
    finally:
        _stand_in.reset(token)


def train(
    net: Network, p: DataLike, t: Any = None, *more: Any, nargout: int | None = None, **options: Any
) -> Any:
    """Train a copy of a network with its ``trainFcn`` and ``trainParam``.

    Parameters
    ----------
    net : Network
        It stays as it is, so keep the result.
    p, t : array_like or Cell
        Inputs and targets, one sample a column. A `Cell` has a row for each input or output, and
        a column for each time step. A matrix is always one step. Leave out `t` for a competitive
        layer or a map.
    *more
        The delay states ``pi`` and ``ai``, as for `sim`, and then either validation and test sets,
        each with the fields ``P`` and ``T``, as in ``train(net, p, t, [], [], vv, tv)``, or error
        weights, as in ``train(net, p, t, [], [], ew)``. Options such as ``"useParallel", "yes"``
        may follow, and change nothing.
    nargout : int, optional
        How many of ``net, tr, y, e, pf, af`` to return.

    Returns
    -------
    Network
        The trained network. It also unpacks as ``net, tr``, where ``tr`` is the training record.

    Examples
    --------
    >>> from nntoolbox import minmax, newff
    >>> p, t = [[-1, -1, 2, 2], [0, 5, 0, 5]], [-1, -1, 1, 1]
    >>> net = newff(minmax(p), [3, 1], ["tansig", "purelin"], "trainrp")
    >>> net.trainParam.goal = 1e-5
    >>> net.trainParam.show = 100
    >>> net, tr = train(net, p, t)
    TRAINRP, Epoch 0/100, MSE .../1e-05, Gradient .../1e-06
    TRAINRP, Epoch ...
    TRAINRP, Performance goal met.
    >>> bool(tr.perf[-1] <= 1e-5)
    True
    """
    count = None if nargout is None else as_whole(nargout, "train", "nargout")
    model, sets = model_of(net, "train"), _data_sets(p, t, more, options)
    if model.trainer == "trains" and not model.release.modern:
        return _train_as_adapt(model, sets[0], count)
    job = _job_class(model.trainer)(net, *sets)
    job.check_reach()
    result = (_stand_in.get() or _run)(job)
    job.check_outcome(result)
    if count is None:
        return job.network(result, job.record(result))
    if count <= 1:
        return outputs("train", (job.network(result),), count)
    results: tuple[Any, ...] = (job.network(result), job.record(result))
    if count > len(results):
        results += _outputs_and_errors(job, result)
    return outputs("train", results, count)


def _job_class(trainer: str) -> type[TrainingJob]:
    if trainer not in RULE_TRAINERS:
        return TrainingJob
    from nntoolbox.toolbox.training.rule_job import RuleJob

    return RuleJob


def _train_as_adapt(model: Model, data: Arguments, count: int | None) -> Any:
    """Toolbox 4's trains has no epochs: it is `adapt`, with ``trainParam.passes``."""
    from nntoolbox.toolbox.training.stepwise import adapt_model

    passes = int(in_force(model, "train", "train")["passes"])
    net, *rest, record = adapt_model(model.copy(), data, passes, "train", 6)
    if count is None:
        return Network(model_of(net, "train"), record)
    return outputs("train", (net, record, *rest), count)


def _data_sets(
    p: DataLike, t: DataLike, more: tuple[Any, ...], options: Mapping[str, Any]
) -> tuple[Arguments, Arguments | None, Arguments | None]:
    """The data, and the validation and test sets that may be given beside it."""
    if not (more or options):
        return Arguments(p, t), None, None
    input_states, layer_states, sixth, seventh = without_options("train", more, options, 4)
    if isinstance(sixth, Struct | Mapping) or not is_empty(seventh):
        data = Arguments(p, t, input_states, layer_states)
        return data, _held_out(sixth, "VV"), _held_out(seventh, "TV")
    return Arguments(p, t, input_states, layer_states, sixth), None, None


def _held_out(structure: object, name: str) -> Arguments | None:
    fields = as_fields(structure, "train", name)
    if not fields:
        return None
    inputs, targets = in_any_case("P", fields), in_any_case("T", fields)
    if inputs is None or targets is None:
        raise ValueError(f"train: {name} needs the fields P and T, but it has {', '.join(fields)}.")
    if is_empty(fields[inputs]) and is_empty(fields[targets]):
        return None
    states = [fields.get(in_any_case(field, fields) or field) for field in ("Pi", "Ai")]
    return Arguments(fields[inputs], fields[targets], *states)


def _run(job: TrainingJob) -> Result:
    weights = job.model.weight_vector()
    if observer := together(console_for(job), curve_for(job)):
        return job.engine.run(weights, observer)
    bar = bar_for(job)
    try:
        return job.engine.run(weights, bar)
    finally:
        if bar:
            bar.close()


def _outputs_and_errors(job: TrainingJob, result: Result) -> tuple[Any, ...]:
    # Most trainers of toolbox 4 hand back whatever they computed last.
    recomputes = job.model.release.full_record or job.method.searches
    weights = result.weights if recomputes else result.last_tried
    model, start = job.model, job.sets.start
    y, layer_states = running.run(model, start.signals, weights=weights)
    return (
        start.given.alike(y, model.output_sizes),
        start.given.alike(job.sets.whole.targets - y, model.output_sizes),
        *running.final_states(model, start, layer_states),
    )
