"""`reproduce`: find the random start behind a published figure."""

import os
from collections.abc import Callable
from typing import Any

import numpy as np

from nntoolbox.study.published import FIELDS, Published
from nntoolbox.study.reproduction import Reproduction
from nntoolbox.study.search import Search
from nntoolbox.study.subjects import ScriptFile, Trace, subject_of
from nntoolbox.study.workers import Workers
from nntoolbox.toolbox.arguments import as_whole
from nntoolbox.toolbox.releases import RELEASES, current_release

OFFSETS, MOST_OFFSETS = 3000, 10_000_000


def reproduce(
    script: str | os.PathLike[str] | Callable[[], Any],
    perf: str | float,
    epochs: int | None = None,
    *,
    offsets: int = OFFSETS,
    release: str | None = None,
    field: str = "perf",
    jobs: int | None = None,
    patience: int | None = None,
    encoding: str | None = None,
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
        The error as it was printed. Its digits set the precision, so give it as text.
    epochs : int, optional
        The epoch that was printed with it.
    offsets : int
        How many to try, from 0. The search ends early once it has a sure find.
    release : {"4", "modern"}, optional
        By default both, since their random numbers differ.
    field : {"perf", "best_perf", "best_vperf", "best_tperf"}
        What was printed: the last entry of ``tr.perf``, or another field of ``tr``.
    jobs : int, optional
        How many workers, as joblib counts them. It never changes a result.
    patience : int, optional
        Give up on a start that keeps on training after this many epochs in all. By default, a
        hundred times the script's own limits, up to a million.
    encoding : str, optional
        Of the script. Detected by default.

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
    published, subject = Published.read(perf, epochs, field), subject_of(script, encoding)
    offsets = as_whole(offsets, "reproduce", "offsets", 1)
    if offsets > MOST_OFFSETS:
        raise ValueError(f"reproduce: offsets may be at most {MOST_OFFSETS:,}, not {offsets:,}.")
    patience = None if patience is None else as_whole(patience, "reproduce", "patience", 1)
    Workers.chosen(jobs, "processes", False, "reproduce")  # to refuse a bad number at once
    if release is not None and str(release).lower() not in RELEASES:
        raise ValueError(f'reproduce: release must be "4" or "modern", not {release!r}.')
    if isinstance(subject, ScriptFile):
        own_release = subject.translated().translation.release
    else:
        own_release = current_release().name
    releases = dict.fromkeys(
        [own_release, *reversed(RELEASES)] if release is None else [str(release).lower()]
    )

    search = Search(subject, published, jobs, patience)
    unusable = [trace for name in releases if (trace := search.probe(name))]
    if len(unusable) == len(releases):
        raise ValueError(f"reproduce: {_why_untrained(unusable[0])}")
    search.scan(offsets)
    if not any(trace.ends for trace in search.traces):
        if search.interrupted:
            raise KeyboardInterrupt
        raise ValueError(f"reproduce: {_why_untrained(search.traces[0])}")
    if "best" in field and np.isnan([e.perf for t in search.traces for e in t.ends]).all():
        raise ValueError(
            f"reproduce: no run has a {FIELDS[published.field][1]}, since the script holds out no "
            "such samples. The field 'perf' is the final training error."
        )
    return Reproduction(search, own_release, unusable)


def _why_untrained(trace: Trace) -> str:
    if trace.gave_up:
        return "training does not end. If it only needs longer, allow more epochs with patience."
    if trace.failure:
        return f"every start that was tried fails, the first like this:\n{trace.failure}"
    return "the script never calls train, so there is no run to find."
