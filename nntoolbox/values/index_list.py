"""Indices that count from 1."""

from collections.abc import Iterator
from typing import Any, NoReturn

import numpy as np
from numpy.lib.mixins import NDArrayOperatorsMixin
from numpy.typing import ArrayLike, DTypeLike, NDArray

_FROM_ONE = "These indices count from 1, as in MATLAB, and Python counts from 0. Subtract 1, as in"


class IndexList(NDArrayOperatorsMixin):
    """Sample numbers as MATLAB gives them, counted from 1.

    NumPy and pandas refuse it as an index, so a forgotten ``- 1`` cannot pick the wrong samples.
    Arithmetic gives a plain integer array, and a slice is again an `IndexList`.

    Examples
    --------
    >>> import numpy as np
    >>> chosen = IndexList([1, 3])
    >>> np.array([10, 20, 30])[chosen - 1]
    array([10, 30])
    """

    __slots__ = ("_numbers",)
    _numbers: NDArray[np.int64]

    def __init__(self, numbers: ArrayLike = ()) -> None:
        if isinstance(numbers, IndexList):
            numbers = numbers._numbers
        self._numbers = np.array(numbers, dtype=np.int64).reshape(-1)

    @property
    def shape(self) -> tuple[int, ...]:
        return self._numbers.shape

    @property
    def size(self) -> int:
        return self._numbers.size

    def tolist(self) -> list[int]:
        return self._numbers.tolist()

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        # Brackets refuse floats. `take` and its like ask for integers, so those are refused here.
        if dtype is not None and np.dtype(dtype) == np.intp:
            raise TypeError(
                f"{_FROM_ONE} x.take(tr.testInd - 1). For the numbers themselves, use "
                "tr.testInd.tolist()."
            )
        return self._numbers.astype(np.float64 if dtype is None else dtype)

    def __array_ufunc__(self, ufunc: np.ufunc, method: str, *inputs: Any, **options: Any) -> Any:
        if any(isinstance(target, IndexList) for target in options.get("out", ())):
            del options["out"]  # `indices -= 1` rebinds the name and leaves the record alone
        plain = [value._numbers if isinstance(value, IndexList) else value for value in inputs]
        return getattr(ufunc, method)(*plain, **options)

    def __getitem__(self, index: Any) -> Any:
        chosen = self._numbers[index]
        return IndexList(chosen) if chosen.ndim else int(chosen)

    def __call__(self, *arguments: Any) -> NoReturn:
        """pandas calls an index that is callable, and would otherwise take the numbers as given."""
        raise TypeError(
            f"{_FROM_ONE} table.iloc[tr.testInd - 1]. Their own entries take brackets: "
            "tr.testInd[0]."
        )

    def __iter__(self) -> Iterator[int]:
        return iter(self.tolist())

    def __len__(self) -> int:
        return len(self._numbers)

    def __repr__(self) -> str:
        return f"IndexList({np.array2string(self._numbers, separator=', ', threshold=30)})"
