"""`reproduce`: find the random start behind a published figure."""

import os
from collections.abc import Callable, Mapping, Sequence

import numpy as np

from nntoolbox.release_names import MATLABS, release_name
from nntoolbox.study.published import FIELDS, PRINTED, Published
from nntoolbox.study.reproduction import Reproduction
from nntoolbox.study.script_file import ScriptFile
from nntoolbox.study.script_runs import Program, Trace, program_of
from nntoolbox.study.search import Search
from nntoolbox.study.workers import Workers
from nntoolbox.toolbox.arguments import as_whole
from nntoolbox.toolbox.releases import current_release

OFFSETS, MOST_OFFSETS = 3000, 10_000_000
_USE_PRINTED = "Give a number that the script prints, with --printed (printed= in Python)."


def reproduce(
    script: str | os.PathLike[str] | Callable[[], object],
    perf: str | float | None = None,
    epochs: int | None = None,
    *,
    printed: str | float | None = None,
    offsets: int = OFFSETS,
    release: str | None = None,
    field: str | None = None,
    jobs: int | None = None,
    patience: int | None = None,
    encoding: str | None = None,
    variables: Mapping[str, object] | None = None,
    load: str | Sequence[str] = (),
) -> Reproduction:
    """Find how many random numbers MATLAB had used before it made a published run.

    MATLAB starts with the same random numbers every time, so a published run usually lies a short
    way into that stream. This runs the script from each offset, without printing, drawing or
    writing its files. The session's own random numbers are left alone, and Ctrl-C reports on the
    starts tried so far.

    Parameters
    ----------
    script : path or function
        A ``.m`` file, of which every `train` call counts, or a function that returns ``tr``.
    perf : str
        The error as it was printed. Its digits set the precision, so give it as text. Unless
        `epochs` or `field` is given, a script's own printed numbers are searched too.
    epochs : int, optional
        The epoch that was printed with it.
    printed : str, optional
        In place of `perf`: a number that the script or the function prints after it has trained,
        such as a test RMSE. Signs are ignored. Use it for competitive layers and maps, which have
        no training error, and for `adapt` and designed networks, which need no `train` call.
    offsets : int
        How many to try, from 0. The search ends early once it has a sure find.
    release : str, optional
        As for `use_release`. By default all four are tried.
    field : {"perf", "best_perf", "best_vperf", "best_tperf"}, optional
        What was printed: the last entry of ``tr.perf``, or another field of ``tr``.
    jobs : int, optional
        How many workers, as joblib counts them. It never changes a result.
    patience : int, optional
        Give up on a start that keeps on training after this many epochs in all. By default, a
        hundred times the script's own limits, up to a million.
    encoding : str, optional
        Of the script. Detected by default.
    variables : dict, optional
        What the script's workspace holds at the start.
    load : str or list of str, optional
        Files that define variables first, such as ``"work.mat"`` or ``"p=inputs.xlsx"``.

    Returns
    -------
    Reproduction

    Examples
    --------
    >>> from nntoolbox import minmax, newff, train
    >>> def thesis():
    ...     p, t = [[-1, -1, 2, 2], [0, 5, 0, 5]], [-1, -1, 1, 1]
    ...     net = newff(minmax(p), [3, 1], ["tansig", "purelin"], "trainrp")
    ...     net.trainParam.goal = 1e-5
    ...     net, tr = train(net, p, t)
    ...     return tr
    >>> result = reproduce(thesis, "9.85186e-006", offsets=100)
    >>> result.skip, result.release, result.epochs
    (50, '4', 26)
    """
    files = [load] if isinstance(load, str) else load
    program = program_of(script, encoding, files, variables or {})
    sought = _sought(program, perf, epochs, printed, field)
    offsets = as_whole(offsets, "reproduce", "offsets", 1)
    if offsets > MOST_OFFSETS:
        raise ValueError(f"reproduce: offsets may be at most {MOST_OFFSETS:,}, not {offsets:,}.")
    if patience is None:
        patience = None
    else:
        patience = as_whole(patience, "reproduce", "patience", 1)
    Workers.chosen(jobs, "processes", False, "reproduce")  # to refuse a bad number at once
    if isinstance(program, ScriptFile):
        own_release = program.usual_release()
    else:
        own_release = current_release().name
    if release is None:
        releases = list(dict.fromkeys([own_release, *reversed(MATLABS)]))
    else:
        releases = [release_name(release, "reproduce")]

    search = Search(program, sought, jobs, patience)
    unusable = [trace for name in releases if (trace := search.probe(name))]
    if len(unusable) == len(releases):
        raise ValueError(f"reproduce: {_why_no_result(unusable[0], sought[0])}")
    search.drop_too_old()
    if not search.measures_anything():
        raise ValueError(
            "reproduce: no train call reports an error. Competitive layers and maps have none, "
            f"because they have no targets. {_USE_PRINTED}"
        )
    search.scan(offsets)
    if not any(map(search.has_result, search.traces)):
        if search.interrupted:
            raise KeyboardInterrupt
        raise ValueError(f"reproduce: {_why_no_result(search.traces[0], sought[0])}")
    results = [end.perf for trace in search.traces for end in trace.ends]
    if "best" in sought[0].field and np.isnan(results).all():
        raise ValueError(
            f"reproduce: no run has a {FIELDS[sought[0].field][1]}, since the script holds out no "
            "such samples. The field 'perf' is the final training error."
        )
    return Reproduction(search, own_release, unusable)


def _sought(
    program: Program,
    perf: str | float | None,
    epochs: int | None,
    printed: str | float | None,
    field: str | None,
) -> list[Published]:
    """The figure, once for each place in which to look for it."""
    if (perf is None) == (printed is None):
        raise ValueError(
            "reproduce: give one figure: either perf, the training error, or printed, a number "
            "that the script prints."
        )
    if printed is not None:
        if field is not None:
            raise ValueError("reproduce: field names a training error, so it goes with perf.")
        return [Published.read(printed, epochs, PRINTED)]
    sought = [Published.read(perf, epochs, field or "perf")]
    if field is None and epochs is None and isinstance(program, ScriptFile):
        sought.append(Published.read(perf, None, PRINTED))
    return sought


def _why_no_result(trace: Trace, published: Published) -> str:
    if trace.gave_up:
        return "training does not end. If it only needs longer, allow more epochs with patience."
    if trace.failure:
        return f"every start that was tried fails, the first like this:\n{trace.failure}"
    if published.field == PRINTED:
        return (
            "the script prints no number after it has trained. Print the figure, for example by "
            "removing the semicolon after the line that computes it."
        )
    return (
        "the script never calls train, so it has no training error. For newrb, adapt and the "
        f"like, the figure must be in its output. {_USE_PRINTED}"
    )
