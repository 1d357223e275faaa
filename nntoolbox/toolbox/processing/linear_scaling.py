"""Steps that shift and stretch each row: y = (x - xoffset) * gain + origin."""

from functools import lru_cache
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from nntoolbox.engine.scaling import Scale
from nntoolbox.engine.task import Floats
from nntoolbox.toolbox.processing.step import Step, Stored, row_extremes, row_means
from nntoolbox.values import Struct

_LARGEST_GAIN = 1e14

# On one sample, NumPy takes nearly twice as long with a Python number as with an array of it.
_constant = lru_cache(maxsize=32)(np.array)


class RowMap(Step):
    origin: ClassVar[str]  # the field that holds the image of xoffset

    def apply(self, x: Floats, settings: Struct) -> Floats:
        return self.scale(settings)(x)

    def reverse(self, y: Floats, settings: Struct) -> Floats:
        return self.scale(settings).reverse()(y)

    def scale(self, settings: Struct) -> Scale:
        fields = settings.__dict__
        return Scale(fields["xoffset"], fields["gain"], _constant(fields[self.origin]))

    def reverse_slopes(self, settings: Struct) -> tuple[NDArray[np.intp], Floats]:
        return np.arange(len(settings.gain)), 1 / settings.gain[:, 0]

    def _line(self, offset: Floats, gain: Floats, origin: float) -> dict[str, Any]:
        """The fields that `apply` reads. Rows without a usable spread pass unchanged."""
        usable = (np.abs(gain) <= _LARGEST_GAIN) & (gain != 0) & np.isfinite(offset)
        return self._fields(np.where(usable, offset, origin), np.where(usable, gain, 1.0), origin)

    def _fields(self, offset: Floats, gain: Floats, origin: float) -> dict[str, Any]:
        return {
            "xrows": len(gain),
            "yrows": len(gain),
            self.origin: origin,
            "gain": gain,
            "xoffset": offset,
            "no_change": not (np.count_nonzero(gain != 1) or np.count_nonzero(offset != origin)),
        }

    def _complete(self, stored: Stored) -> dict[str, Any]:
        origin = stored.number(self.origin)
        if "gain" not in stored:  # before toolbox 8
            return self._line(*self._offset_and_gain(stored), origin)
        gain = stored.column("gain")
        return self._fields(stored.column("xoffset", len(gain)), gain, origin)

    def _offset_and_gain(self, stored: Stored) -> tuple[Floats, Floats]:
        raise NotImplementedError


class MinMaxMap(RowMap):
    name = "mapminmax"
    defaults: ClassVar = {"ymin": -1.0, "ymax": 1.0}
    origin = "ymin"

    def _fit(self, x: Floats, *parameters: float) -> Struct:
        ymin, ymax = parameters
        if not -np.inf < ymin < ymax < np.inf:
            raise ValueError(
                f"mapminmax: ymin must be below ymax, and both finite, but they are {ymin:g} and "
                f"{ymax:g}. Write, for example, mapminmax(x, 0, 1)."
            )
        xmin, xmax = row_extremes(x)
        inputs = {"xrows": len(x), "xmax": xmax, "xmin": xmin, "xrange": xmax - xmin}
        outputs = {"yrows": len(x), "ymax": ymax, "ymin": ymin, "yrange": ymax - ymin}
        line = self._line(xmin, (ymax - ymin) / (xmax - xmin), ymin)
        return Struct({"name": self.name} | inputs | outputs | line)

    def _offset_and_gain(self, stored: Stored) -> tuple[Floats, Floats]:
        xmin = stored.column("xmin")
        spread = stored.column("xmax", len(xmin)) - xmin
        return xmin, (stored.number("ymax") - stored.number("ymin")) / spread


class StandardMap(RowMap):
    name = "mapstd"
    defaults: ClassVar = {"ymean": 0.0, "ystd": 1.0}
    origin = "ymean"

    def _fit(self, x: Floats, *parameters: float) -> Struct:
        ymean, ystd = parameters
        if not (np.isfinite(ymean) and 0 < ystd < np.inf):
            raise ValueError(
                f"mapstd: ystd must be positive, and ymean and ystd finite, but they are "
                f"{ymean:g} and {ystd:g}. Write, for example, mapstd(x, 0, 1)."
            )
        xmean, xstd = row_moments(x)
        fields = {"xrows": len(x), "yrows": len(x), "xmean": xmean, "xstd": xstd}
        line = self._line(xmean, ystd / xstd, ymean)
        return Struct({"name": self.name} | fields | {"ymean": ymean, "ystd": ystd} | line)

    def _offset_and_gain(self, stored: Stored) -> tuple[Floats, Floats]:
        xmean = stored.column("xmean")
        return xmean, stored.number("ystd") / stored.column("xstd", len(xmean))


@np.errstate(all="ignore")
def row_moments(x: Floats) -> tuple[Floats, Floats]:
    """Columns of each row's mean and sample standard deviation, skipping NaN."""
    known = ~np.isnan(x)
    mean = row_means(x, known)
    squares = np.square(np.where(known, x - mean, 0)).sum(axis=1, keepdims=True)
    deviation = np.sqrt(squares / (known.sum(axis=1, keepdims=True) - 1))
    # The mean of a constant row can be off by rounding, which scaling would blow up.
    low, high = row_extremes(x)
    return np.where(low == high, low, mean), np.where(low == high, 0.0, deviation)
