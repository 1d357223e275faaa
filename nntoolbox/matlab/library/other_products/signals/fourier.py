"""Fourier and cosine transforms."""

from collections.abc import Callable

import numpy as np

from nntoolbox.matlab.core import Value, as_int, builtin
from nntoolbox.matlab.library.arguments import Grid, along, floats, given, narrowed, padded, wholes
from nntoolbox.matlab.library.options import split_flags


@builtin
def fft(x: Value, length: Value = None, dim: Value = None) -> Grid:
    """The discrete Fourier transform."""
    from scipy import fft as transforms  # exactly symmetric for real signals, unlike NumPy's

    array, axis = along(floats(x), dim)
    if not array.size:
        return array
    return narrowed(transforms.fft(array, as_int(length) if given(length) else None, axis))


def _real_if_symmetric(spectrum: Grid, signal: Grid, axes: tuple[int, ...]) -> Grid:
    mirrored = np.roll(np.flip(spectrum, axes), 1, axes).conj()
    return signal.real if np.array_equal(spectrum, mirrored) else signal


@builtin
def ifft(x: Value, *more: Value) -> Grid:
    """The inverse discrete Fourier transform; real for a conjugate-symmetric spectrum."""
    rest, flags = split_flags("ifft", more, ["symmetric", "nonsymmetric"])
    length, dim = padded("ifft", rest, 2)
    array, axis = along(floats(x), dim)
    count = as_int(length) if given(length) else array.shape[axis]
    if "symmetric" in flags:
        return np.fft.irfft(array, count, axis)
    signal = np.fft.ifft(array, count, axis)
    return _real_if_symmetric(array, signal, (axis,)) if count == array.shape[axis] else signal


@builtin
def fft2(x: Value, *sizes: Value) -> Grid:
    """The two-dimensional discrete Fourier transform."""
    from scipy import fft as transforms

    return narrowed(transforms.fft2(floats(x), list(map(as_int, sizes)) or None, (0, 1)))


@builtin
def ifft2(x: Value) -> Grid:
    """The inverse of `fft2`."""
    return _real_if_symmetric(floats(x), np.fft.ifft2(floats(x), axes=(0, 1)), (0, 1))


@builtin
def dct(x: Value, length: Value = None, dim: Value = None) -> Grid:
    """The orthonormal discrete cosine transform."""
    return _cosine_transform(2, x, length, dim)


@builtin
def idct(x: Value, length: Value = None, dim: Value = None) -> Grid:
    """The inverse of `dct`."""
    return _cosine_transform(3, x, length, dim)


@builtin
def dct2(x: Value, *sizes: Value) -> Grid:
    """The cosine transform of a matrix, first padded or cut to any sizes given."""
    return _cosine_transform_2d(2, x, sizes)


@builtin
def idct2(x: Value, *sizes: Value) -> Grid:
    """The inverse of `dct2`."""
    return _cosine_transform_2d(3, x, sizes)


def _cosine_transform_2d(kind: int, x: Value, sizes: tuple[Value, ...]) -> Grid:
    rows, columns = padded("dct2", [float(n) for size in sizes for n in wholes(size)], 2)
    return _cosine_transform(kind, _cosine_transform(kind, x, rows, 1.0), columns, 2.0)


def _cosine_transform(kind: int, x: Value, length: Value, dim: Value) -> Grid:
    from scipy import fft as transforms

    array, axis = along(floats(x), dim)
    return transforms.dct(array, kind, as_int(length) if given(length) else None, axis, "ortho")


def _shifting(shift: Callable[..., Grid]) -> Callable[..., Grid]:
    def swap_halves(x: Value, dim: Value = None) -> Grid:
        """Move the zero frequency to the centre, or back."""
        return shift(floats(x)) if dim is None else shift(*along(floats(x), dim))

    return swap_halves


fftshift = builtin(_shifting(np.fft.fftshift))
ifftshift = builtin(_shifting(np.fft.ifftshift))
