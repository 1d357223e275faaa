"""The result of `reproduce`."""

import os
import re
import shlex
import textwrap
from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nntoolbox.release_names import title
from nntoolbox.study.published import FIELDS, PRINTED, Published
from nntoolbox.study.script_file import ScriptFile
from nntoolbox.study.script_runs import End, Trace
from nntoolbox.study.search import SURE_BELOW, Match, Search
from nntoolbox.study.text_tables import percent, spread
from nntoolbox.toolbox.arguments import counted

_SENSITIVE_FROM = 0.2  # of the starts whose printed result a rounding error changes
_RELEASE_NAMES = {
    "4": "toolbox 4",
    "6": "toolbox 6",
    "7": "toolbox 7",
    "modern": "the modern toolbox",
}
_OTHERS_LISTED = 5
_ONLY_TRAINING = (
    "Only the errors in the training record were searched. For a figure that the script computes "
    "and prints, such as a test RMSE, use --printed (printed= in Python)."
)


class Reproduction:
    """What a search found. It prints as a report, and is true if there is a match.

    Attributes
    ----------
    found : bool
    skip, release, call, perf, epochs
        The random numbers to discard, the release, which of the script's `train` calls it is
        (from 1), and how that call ends. Each is None if nothing was found. For a printed
        figure, `perf` is the number that was printed, and `call` is None.
    releases : list of str
        Every release under which that skip gives the figure, oldest first.
    command : str or None
        What to type, or for a function what to put before it, to get that run.
    chance : float
        How likely one of the runs tried was to match by coincidence.
    sensitive : bool
        Whether rounding errors change the printed digits: those of the run that was found, or
        else those of the nearest runs, so that the miss proves nothing.
    rank : float
        The share of the starts that ended lower than the published value.
    runs : dict of arrays
        One entry a `train` call: ``release``, ``skip``, ``call``, ``perf`` and ``epochs``. For a
        printed figure there is one entry a start, with its nearest printed number.

    Examples
    --------
    >>> from pathlib import Path
    >>> from nntoolbox.study import reproduce
    >>> _ = Path("fit.m").write_text("net = train(newff([0 2], [2 1]), [0 1 2], [0 1 0]);")
    >>> print(reproduce("fit.m", "123.456", offsets=20, release="4"))
    Not found: no start ends with 123.456...
    """

    def __init__(self, search: Search, own_release: str, unusable: list[Trace]) -> None:
        match = None if search.is_unrepeatable else search.best_match()
        published = match.published if match else search.nearest_place()
        self._published, self._program = published, search.program
        self._is_printed = published.field == PRINTED
        nearest = search.nearest(published)
        suspects = [trace for trace in nearest if not match or trace.start == match.start]
        changed, nudged = 0, 1
        if not search.is_unrepeatable:
            changed, nudged = search.sensitivity(published, suspects)
        self.sensitive = changed >= _SENSITIVE_FROM * nudged
        self.found, self.interrupted = match is not None, search.interrupted
        self.release: str | None = None
        self.releases: list[str] = []
        self.skip: int | None = None
        self.perf: float | None = None
        self.epochs: int | None = None
        self.call: int | None = None
        self.command: str | None = None
        if match:
            self.release, self.skip = match.start
            self.releases = search.releases_that_fit(match)
            self.perf, self.epochs = match.end.perf, match.end.epochs
            self.call = None if self._is_printed else match.call
            self.command = self._command(search.engine, own_release)
        self.chance = search.chance(published, match)
        self.runs = _columns(search.traces, published)

        release = self.release or search.traces[0].start.release
        rivals = [trace for trace in nearest if trace.start.release == release] or nearest
        ends = np.array([self._compared(trace)[:2] for trace in rivals])
        self.rank = float(np.mean((ends[:, 0] < published.value) & (ends[:, 0] != self.perf)))
        notes = [*self._on_seeding(search)]
        if match:
            notes += [self._on_releases(search), self._on_chance(search, match)]
        if not search.is_unrepeatable and nearest[0].ends:  # only train's weights can be nudged
            notes += self._on_rounding(changed, nudged)
        # Of several printed numbers, the nearest may be another quantity in each run.
        if len(ends) > 1 and (not self._is_printed or rivals[0].numbers_printed == 1):
            notes.append(self._on_rank(ends, rivals[0].start.release))
        if not (match or search.is_unrepeatable) and search.sought[-1].field != PRINTED:
            notes.append(_ONLY_TRAINING)
        notes += _on_trouble(search, unusable)
        self._report = "\n\n".join([*self._verdict(search, nearest), *map(_wrapped, notes)])

    def __bool__(self) -> bool:
        return self.found

    def __repr__(self) -> str:
        return self._report

    def _compared(self, trace: Trace) -> End:
        """The call that matched, or else the last."""
        ends = trace.ends_for(self._published)
        return ends[min(self.call or len(ends), len(ends)) - 1]

    def _command(self, engine: str, own_release: str) -> str:
        if not isinstance(self._program, ScriptFile):
            steps = [f'use_release("{self.release}")']
            if self.skip:
                steps.append(f"rand(1, {self.skip})")
            if engine == "numpy":
                steps.append('use_engine("numpy")')
            return "; ".join(steps)
        if self._program.has_own_variables:
            call = f'Script({self._program.path!r}).run(variables, release="{self.release}", '
            return f"{call}skip={self.skip})"
        words = ["nntoolbox run", _quoted(self._program.path), f"--skip {self.skip}"]
        words += [f"--load {_quoted(text)}" for text in self._program.load]
        if self.release != own_release:
            words.append(f"--release {self.release}")
        if engine == "numpy":
            words.append(f"--engine {engine}")
        if self._program.encoding:
            words.append(f"--encoding {_quoted(self._program.encoding)}")
        return " ".join(words)

    def _verdict(self, search: Search, nearest: list[Trace]) -> list[str]:
        published, traces = self._published, search.traces
        if search.is_unrepeatable:
            return [f"Not found: no search can find {published} for this script."]
        digits = max(published.digits, 6)
        if self.release is None:
            names = dict.fromkeys(_RELEASE_NAMES[trace.start.release] for trace in traces)
            ends = nearest[0].ends_for(published)
            end = ends[np.argmin(nearest[0].distances(published))]
            release, skip = nearest[0].start
            furthest = max(trace.start.skip for trace in traces)
            verbs = ["prints" if each.field == PRINTED else "ends with" for each in search.sought]
            where = ", printed" if self._is_printed else f" at epoch {end.epochs},"
            or_printed = ", or prints it" if len(verbs) > 1 else ""
            text = (
                f"Not found: no start {verbs[0]} {published}{or_printed}. "
                f"The search went up to skip {furthest:,}, under {_listed(list(names))}. The "
                f"nearest is {end.perf:.{digits}g}{where} from skip {skip} under "
                f"{_RELEASE_NAMES[release]}."
            )
            return [_wrapped(text)]
        text = f"Found at skip {self.skip} under {_RELEASE_NAMES[self.release]}: "
        if self._is_printed:
            text += f"the run prints {self.perf:.{digits}g}. "
        else:
            several = any(len(trace.ends) > 1 for trace in traces)
            text += f"train call {self.call}" if several else "the run"
            text += f" has a {FIELDS[published.field][1]} of {self.perf:.{digits}g} at epoch "
            text += f"{self.epochs}. "
        text += "To run it:" if isinstance(self._program, ScriptFile) else "Before the call, put:"
        return [_wrapped(text), f"    {self.command}"]

    def _on_seeding(self, search: Search) -> Iterator[str]:
        if search.is_unrepeatable:
            yield (
                "It starts differently each time it runs, as it does if it seeds its random "
                "numbers from the clock or with rng('shuffle'). Only its author's seed would help."
            )
        elif search.fixed.issuperset([self.release] if self.release else search.releases):
            advice = "" if self.found else " If it seeds them, remove that line."
            yield (
                "Skipping changes nothing: the script seeds its random numbers itself, trains from "
                "weights that it sets or loads, or needs no random numbers, as with newrb or a "
                f"perceptron.{advice}"
            )

    def _on_releases(self, search: Search) -> str:
        text = f"It fits {_listed([title(release) for release in self.releases])}."
        if others := [
            _RELEASE_NAMES[each] for each in search.releases if each not in self.releases
        ]:
            text += f" The same skip gives another figure under {_listed(others)}."
        return text

    def _on_chance(self, search: Search, match: Match) -> str:
        published = self._published
        odds = percent(self.chance)
        if self.chance <= 1e-9:
            odds = "below 1 in a billion"
        elif self.chance < SURE_BELOW:
            rounded = float(f"{1 / self.chance:.1g}")
            odds = f"about 1 in {rounded:,.0f}"
        evidence = counted(published.digits, "digit")
        if published.epochs is not None:
            evidence += " and the epoch"
        text = (
            f"With {evidence}, the chance that one of the {len(self.runs['perf']):,} runs matches "
            f"by coincidence is {odds}."
        )
        if self.chance >= SURE_BELOW:
            more = "more digits" + (", or the epochs" if published.epochs is None else "")
            text += f" So this may not be the published run: give {more}, if they were printed."
        others = dict.fromkeys(each.start for each in search.matches(published, search.traces))
        listed = [
            f"{skip}" + ("" if release == self.release else f" ({_RELEASE_NAMES[release]})")
            for release, skip in others
            if skip != match.start.skip
        ]
        if listed:
            unlisted = len(listed) - _OTHERS_LISTED
            more = f" and {unlisted:,} more" if unlisted > 0 else ""
            text += f" Other skips that match: {', '.join(listed[:_OTHERS_LISTED])}{more}."
        return text

    def _on_rounding(self, changed: int, nudged: int) -> Iterator[str]:
        if self.sensitive:
            text = (
                "This training is sensitive to rounding. Changing the last bit of the initial "
                "weights changes the printed digits"
            )
            if self.found:
                yield f"{text}, so another computer may give others from this start."
            else:
                yield (
                    f"{text} for {changed} of {nudged} starts, so a miss proves nothing: MATLAB's "
                    "own start could end elsewhere here."
                )
        elif not self.found:
            yield (
                "Rounding hardly affects this training, so the published run had other data or "
                "settings, or lies further into the stream."
            )

    def _on_rank(self, ends: NDArray[np.float64], release: str) -> str:
        low, median, high = spread(ends[:, 0])
        text = (
            f"Of {len(ends):,} starts under {_RELEASE_NAMES[release]}, {percent(self.rank)} end "
            f"lower than {self._published.text}. Their median is {median:.3g}, and nine in ten "
            f"lie from {low:.3g} to {high:.3g}."
        )
        epochs = self._published.epochs if self.epochs is None else self.epochs
        if epochs is not None and not self._is_printed and np.ptp(ends[:, 1]):
            fewer = percent(float(np.mean(ends[:, 1] < epochs)))
            text += f" {fewer} end before epoch {epochs}; the median is "
            text += f"{spread(ends[:, 1])[1]:.0f}."
        return text


def _on_trouble(search: Search, unusable: list[Trace]) -> Iterator[str]:
    for trace in unusable:
        name = _RELEASE_NAMES[trace.start.release]
        yield f"The script does not train under {name}, which was left out.\n{trace.failure}"
    if failed := [trace for trace in search.traces if trace.failure]:
        release, skip = failed[0].start
        yield (
            f"{len(failed):,} of the {len(search.traces):,} starts stopped with an error; the "
            "train calls that a script made before it still count. The first, at skip "
            f"{skip} under {_RELEASE_NAMES[release]}:\n{failed[0].failure}"
        )
    if endless := sum(trace.gave_up for trace in search.traces):
        yield (
            f"{endless:,} of the {len(search.traces):,} starts were still training after "
            f"{search.patience:,} epochs, and were given up. A larger patience allows more."
        )
    if search.interrupted:
        yield f"The search was interrupted after {len(search.traces):,} starts."


def _listed(words: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(words[:-1]), words[-1]]))


def _columns(traces: list[Trace], published: Published) -> dict[str, NDArray[Any]]:
    rows = [
        (*trace.start, call, end.perf, end.epochs)
        for trace in traces
        for call, end in enumerate(trace.ends_for(published), 1)
    ]
    names = "release", "skip", "call", "perf", "epochs"
    return dict(zip(names, map(np.array, zip(*rows, strict=True)), strict=True))


def _wrapped(text: str) -> str:
    """Wrap the first line. The other lines are a quotation, so they are only indented."""
    first, _, quoted = text.partition("\n")
    lines = textwrap.wrap(first, 79, break_on_hyphens=False, break_long_words=False)
    return "\n".join([*lines, *textwrap.indent(quoted, "    ").splitlines()])


def _quoted(word: str) -> str:
    if re.fullmatch(r"[\w.:/=-]+", word.replace(os.sep, "/")):
        return word
    return f'"{word}"' if os.name == "nt" else shlex.quote(word)
