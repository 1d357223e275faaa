"""The shifting and stretching of rows that mapminmax and mapstd do."""

from typing import NamedTuple

from nntoolbox.engine.primitives import Floats


class Scale(NamedTuple):
    """y = (x − offset)·gain + origin. Compiled simulation knows this class, and does it itself."""

    offset: Floats  # a column
    gain: Floats  # a column
    origin: Floats  # one number; on one sample, NumPy is quicker with an array than with a float

    def __call__(self, x: Floats, /) -> Floats:
        return (x - self.offset) * self.gain + self.origin

    def reverse(self) -> "Unscale":
        return Unscale(*self)


class Unscale(NamedTuple):
    """The reverse of a `Scale`."""

    offset: Floats
    gain: Floats
    origin: Floats

    def __call__(self, x: Floats, /) -> Floats:
        return (x - self.origin) / self.gain + self.offset
