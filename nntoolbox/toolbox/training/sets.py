"""The training, validation and test sets of one call of `train`."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from nntoolbox.engine.signals import Examples, Signals
from nntoolbox.messages import warn
from nntoolbox.streams import session
from nntoolbox.toolbox.arguments.series import as_sequence
from nntoolbox.toolbox.data import division
from nntoolbox.toolbox.model.checks import divide_mode
from nntoolbox.toolbox.model.choices import in_force
from nntoolbox.toolbox.model.core import Model
from nntoolbox.toolbox.training.samples import Arguments, read_samples
from nntoolbox.values import Cell

Indices = NDArray[np.intp]
_NONE = np.zeros(0, dtype=np.intp)


class Split(NamedTuple):
    """The members of each set, counted from 0. ``net.divideMode`` says what they are."""

    train: Indices
    validation: Indices
    test: Indices


class Sets:
    """Data checked against a model of the caller's own, and divided.

    Configuring the model, if it has no sizes, and dividing the data both draw random numbers.

    Parameters
    ----------
    validation, test
        Sets of their own, which take the place of the network's division.
    validates
        False adds the validation set to the training set.

    Attributes
    ----------
    start, whole
        The run over all of `data`, without and with its targets.
    training, validation, test : Examples
        The last two may be None. Where the network has delays, each is the whole run, with NaN
        for the targets outside the set. Otherwise it is one step that has just its own columns.
    are_complete : bool
        Whether all three are known to hold no NaN.
    """

    def __init__(
        self,
        model: Model,
        data: Arguments,
        validation: Arguments | None = None,
        test: Arguments | None = None,
        needs_targets: bool = True,
        validates: bool = True,
    ) -> None:
        self._model = model
        self.are_given = validation is not None or test is not None
        self.start, self.whole, is_complete = read_samples(
            model, data, "train", needs_targets=needs_targets
        )
        self._steps, self._series = self.whole.signals.steps, self.whole.signals.series
        self._mode = "sample"
        if self.are_given:
            self._take(validation, test, validates)
        else:
            self._divide(validates)
        self.are_complete = is_complete and not self.are_given and self._mode != "value"

    @property
    def columns(self) -> int:
        """The number of samples in all three sets, with every step counted."""
        return self._steps * self._series

    def _take(self, validation: Arguments | None, test: Arguments | None, validates: bool) -> None:
        sets: list[Examples | None] = [self.whole]
        for given, name in ((validation, "VV"), (test, "TV")):
            names = f"{name}.P", f"{name}.T"
            sets.append(given and read_samples(self._model, given, "train", names).examples)
        if not self._model.wiring.has_memory:
            sets = [one and only_columns(one, slice(None)) for one in sets]
        ends = np.cumsum([one.signals.columns if one else 0 for one in sets])
        self._steps, self._series = 1, int(ends[-1])
        self.split = Split(*np.split(np.arange(self._series), ends[:-1]))
        training, self.validation, self.test = sets
        self.training = training or self.whole
        if self.validation and not validates:
            if not self._model.wiring.has_memory:
                self.training = _side_by_side(self.training, self.validation)
                self.split = _without_validation(self.split)
            self.validation = None

    def _divide(self, validates: bool) -> None:
        model = self._model
        function = model.choices["divide"].function
        if function and (mode := divide_mode(model.divide_mode, "train: divideMode")) != "none":
            if model.release.modern:
                session.expect_modern()  # for a loaded network, which no constructor has announced
            self._mode, parameters = mode, in_force(model, "divide", "train")
            count = self._count()
            self.split = Split(*division.divide(function, count, parameters, model.release))
            self._check_division(function, count)
        else:
            self.split = Split(np.arange(self._series), _NONE, _NONE)
        if not validates:
            self.split = _without_validation(self.split)
        self.training = self._examples(self.split.train)
        _, validation, test = self.split
        self.validation = self._examples(validation) if len(validation) else None
        self.test = self._examples(test) if len(test) else None

    def _count(self) -> int:
        """How many things there are to divide."""
        if self._mode == "sample":
            return self._series
        counts = {"time": self._steps, "sampletime": self.columns}
        return counts.get(self._mode, self.whole.targets.size)

    def _check_division(self, function: str, count: int) -> None:
        if not len(self.split.train):
            field = "trainInd" if function == "divideind" else "trainRatio"
            unit = {"time": "steps", "value": "targets"}.get(self._mode, "samples")
            raise ValueError(
                f"train: {function} leaves none of the {count} {unit} for training. "
                f"Set net.divideParam.{field}, or net.divideFcn = '' to train on all."
            )
        is_static = not self._model.wiring.has_memory
        if count == 1 < self.columns and is_static and function != "dividetrain":
            if self._mode == "sample":
                whole, other = "sequence", "time"
            else:
                whole, other = "matrix", "sample"
            warn(
                f"train: under divideMode {self._mode!r} the whole {whole} counts as one, so all "
                "of it trains and none is held out. MATLAB does the same. To divide it, set "
                f"net.divideMode = {other!r}."
            )

    def _member_columns(self, members: Indices) -> Indices:
        if self._mode == "time":
            return np.add.outer(members * self._series, np.arange(self._series)).ravel()
        if self._mode == "sample" and self._steps > 1:
            return np.add.outer(np.arange(self._steps) * self._series, members).ravel()
        return members

    def _mask(self, members: Indices) -> NDArray[np.float64]:
        """1 for the targets in a set and NaN for the rest, in one row if all rows are the same."""
        rows = len(self.whole.targets) if self._mode == "value" else 1
        mask = np.full(rows * self.columns, np.nan)
        mask[self._member_columns(members)] = 1
        return mask.reshape(rows, -1, order="F")

    def _examples(self, members: Indices) -> Examples:
        is_all = len(members) == self._count()
        if self._mode != "value" and not self._model.wiring.has_memory:
            return only_columns(
                self.whole, slice(None) if is_all else self._member_columns(members)
            )
        if is_all:
            return self.whole
        return self.whole._replace(targets=self.whole.targets * self._mask(members))

    def masks(self) -> list[Cell]:
        """The three masks of the training record, laid out as the targets are."""
        sizes = self._model.output_sizes
        if self._mode == "sample" and self._steps == len(sizes) == 1:
            return self._plain_masks(sizes[0])
        return [self._mask_cell(self._mask(members)) for members in self.split]

    def _plain_masks(self, rows: int) -> list[Cell]:
        """The usual case, made quickly: one matrix each, whose rows share their memory."""
        table = np.empty((3, self._series))
        table.fill(np.nan)
        for row, members in enumerate(self.split):
            table[row].put(members, 1.0)
        table.flags.writeable = False
        strides = table.strides[0], 0, table.itemsize
        masks = np.ndarray((3, rows, self._series), buffer=table, strides=strides)
        return [Cell((masks[place],), (1, 1)) for place in range(3)]

    def _mask_cell(self, mask: NDArray[np.float64]) -> Cell:
        sizes, steps, series = self._model.output_sizes, self._steps, self._series
        if self._mode == "value":
            return as_sequence(np.split(mask, np.cumsum(sizes)[:-1]), steps, series)
        # Equal rows, and equal steps, share one read-only array.
        by_step = mask.reshape(steps, series)
        places, distinct = [0] * steps, by_step[:1]
        if self._mode != "sample":
            patterns, inverse = np.unique(by_step == 1, axis=0, return_inverse=True)
            places, distinct = inverse.ravel().tolist(), np.where(patterns, 1.0, np.nan)
        entries = [[np.broadcast_to(row, (size, series)) for size in sizes] for row in distinct]
        return Cell([entry for place in places for entry in entries[place]], (len(sizes), steps))


def _without_validation(split: Split) -> Split:
    return Split(np.union1d(split.train, split.validation), _NONE, split.test)


def only_columns(examples: Examples, columns: Indices | slice) -> Examples:
    """These samples of a network without delays, as one step. A slice means all samples."""
    signals, targets, weights = examples
    if isinstance(columns, slice) and signals.steps == 1:
        return examples
    if weights is not None and weights.shape[1] > 1:
        weights = weights[:, columns]
    if isinstance(columns, slice):
        inputs = signals.inputs
    else:
        inputs = tuple([one.take(columns, 1) for one in signals.inputs])
        targets = targets.take(columns, 1)
    return Examples(Signals(inputs, (), 1, targets.shape[1]), targets, weights)


def _side_by_side(first: Examples, second: Examples) -> Examples:
    """Two sets of a network without delays. Their error weights can only differ by row."""
    inputs = tuple(map(np.hstack, zip(first.signals.inputs, second.signals.inputs, strict=True)))
    targets = np.hstack([first.targets, second.targets])
    return Examples(Signals(inputs, (), 1, targets.shape[1]), targets, first.error_weights)
