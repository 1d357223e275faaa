"""Steps that remove or add rows."""

from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from nntoolbox.engine.task import Floats
from nntoolbox.messages import NotSupportedError
from nntoolbox.toolbox.arguments import as_whole_array
from nntoolbox.toolbox.processing.step import Step, Stored, row_extremes, row_means
from nntoolbox.values import IndexList, Struct


def _offsets(rows: IndexList) -> NDArray[np.intp]:
    return rows - 1


def _numbered(chosen: NDArray[np.bool_]) -> IndexList:
    return IndexList(np.flatnonzero(chosen) + 1)


class ConstantRowRemoval(Step):
    name = "removeconstantrows"
    defaults: ClassVar = {"max_range": 0.0}

    def _fit(self, x: Floats, *parameters: float) -> Struct:
        (max_range,) = parameters
        if not max_range >= 0:
            raise ValueError(f"{self.name}: max_range must be 0 or more, not {max_range:g}.")
        low, high = row_extremes(x)
        constant = (high - low <= max_range)[:, 0]
        keep, constants = _numbered(~constant), (low + (high - low) / 2)[constant]
        return Struct(
            max_range=max_range,
            keep=keep,
            remove=_numbered(constant),
            value=constants.copy(),
            xrows=len(x),
            yrows=len(keep),
            constants=constants,
            no_change=len(keep) == len(x),
        )

    def _complete(self, stored: Stored) -> dict[str, Any]:
        total = len(stored.column("keep")) + len(stored.column("remove"))
        keep, remove = stored.rows("keep", total), stored.rows("remove", total)
        if "value" in stored and "constants" not in stored:
            field = "value"
        else:
            field = "constants"
        return {
            "keep": keep,
            "remove": remove,
            "xrows": total,
            "yrows": len(keep),
            "constants": stored.column(field, len(remove)) if len(remove) else np.empty((0, 1)),
            "no_change": not len(remove),
        }

    def apply(self, x: Floats, settings: Struct) -> Floats:
        return x.take(_offsets(settings.keep), axis=0)

    def reverse(self, y: Floats, settings: Struct) -> Floats:
        x = np.empty((settings.xrows, y.shape[1]))
        x[_offsets(settings.keep)] = y
        x[_offsets(settings.remove)] = settings.constants
        return x

    def reverse_slopes(self, settings: Struct) -> tuple[NDArray[np.intp], Floats]:
        return _offsets(settings.keep), np.ones(settings.yrows)


class RowRemoval(Step):
    name = "removerows"
    defaults: ClassVar = {"ind": IndexList([])}

    def _parameter(self, name: str, value: object) -> NDArray[np.int64]:
        return as_whole_array(value, self.name, name)

    def _fit(self, x: Floats, *parameters: NDArray[np.int64]) -> Struct:
        (ind,) = parameters
        if ind.size and ind.max() > len(x):
            raise ValueError(
                f"{self.name}: ind names row {ind.max()}, but the data has {len(x)} rows."
            )
        return Struct({"name": self.name} | self._fields(IndexList(ind), len(x)))

    def _complete(self, stored: Stored) -> dict[str, Any]:
        total = int(stored.number("xrows"))
        return self._fields(stored.rows("remove_ind", total), total)

    def _fields(self, removed: IndexList, total: int) -> dict[str, Any]:
        kept = _numbered(~np.isin(np.arange(total), _offsets(removed)))
        return {
            "xrows": total,
            "yrows": len(kept),
            "remove_ind": removed,
            "keep_ind": kept,
            "no_change": len(kept) == total,
        }

    def apply(self, x: Floats, settings: Struct) -> Floats:
        return x.take(_offsets(settings.keep_ind), axis=0)

    def reverse(self, y: Floats, settings: Struct) -> Floats:
        x = np.full((settings.xrows, y.shape[1]), np.nan)
        x[_offsets(settings.keep_ind)] = y
        return x

    def reverse_slopes(self, settings: Struct) -> tuple[NDArray[np.intp], Floats]:
        raise NotSupportedError(
            "Training with removerows among the output's processFcns is not supported. Remove "
            "those rows from the targets yourself."
        )


class UnknownMarking(Step):
    """A row that held NaN becomes two: one with its mean for NaN, and one of 1 for known."""

    name = "fixunknowns"

    def _fit(self, x: Floats, *parameters: float) -> Struct:
        known = ~np.isnan(x)
        means = row_means(x, known)
        return Struct(
            self._fields(known.sum(axis=1) < x.shape[1], np.where(np.isnan(means), 0.0, means))
        )

    def _complete(self, stored: Stored) -> dict[str, Any]:
        total = len(stored.column("known")) + len(stored.column("unknown"))
        gaps = np.zeros(total, bool)
        gaps[_offsets(stored.rows("unknown", total))] = True
        has_means = gaps.any() or ("xmeans" in stored and len(stored.column("xmeans")) == total)
        if has_means:
            means = stored.column("xmeans", total)
        else:
            means = np.zeros((total, 1))
        return self._fields(gaps, means)

    def _fields(self, gaps: NDArray[np.bool_], means: Floats) -> dict[str, Any]:
        added = int(np.count_nonzero(gaps))
        return {
            "xrows": len(gaps),
            "yrows": len(gaps) + added,
            "unknown": _numbered(gaps),
            "known": _numbered(~gaps),
            "shift": (gaps.cumsum() - gaps).astype(float).reshape(1, -1),
            "xmeans": means,
            "no_change": not added,
        }

    def _places(self, settings: Struct) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
        """Where each row goes, and which rows have gaps."""
        places = np.arange(settings.xrows) + settings.shift[0].astype(np.intp)
        return places, _offsets(settings.unknown)

    def apply(self, x: Floats, settings: Struct) -> Floats:
        places, gaps = self._places(settings)
        missing = np.isnan(x[gaps])
        y = np.empty((settings.yrows, x.shape[1]))
        y[places] = x
        y[places[gaps]] = np.where(missing, settings.xmeans[gaps], x[gaps])
        y[places[gaps] + 1] = ~missing
        return y

    def reverse(self, y: Floats, settings: Struct) -> Floats:
        places, gaps = self._places(settings)
        x = y[places]
        x[gaps] = np.where(y[places[gaps] + 1] < 0.5, np.nan, x[gaps])
        return x

    def reverse_slopes(self, settings: Struct) -> tuple[NDArray[np.intp], Floats]:
        raise NotSupportedError(
            "Training with fixunknowns on targets that hold NaN is not supported. Take it out of "
            "the output's processFcns: NaN targets are left out of training without it."
        )
