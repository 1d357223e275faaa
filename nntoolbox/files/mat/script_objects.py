"""How Python sees the tables, categories and times that a script has saved.

A script saves each object as a stand-in whose contents are all its attributes, so that another
script gets it back whole. ``matlab/library/io/stored.py`` lists them.
"""

from typing import Any

import numpy as np

from nntoolbox.files.mat.optional import install_hint
from nntoolbox.files.mat.unsupported import Unsupported
from nntoolbox.values import Cell

UNIX_EPOCH = 719_529  # as a date number
MILLISECONDS_A_DAY = 86_400_000


def in_python(saved: Unsupported) -> Any:
    """The pandas or NumPy form of the object, or its stand-in if it has none."""
    convert = _FORMS.get(saved.kind)
    try:
        return convert(saved.contents) if convert else saved
    except ImportError:
        return Unsupported(saved.kind, f"{saved.reason} {install_hint('pandas')}", saved.contents)
    except (TypeError, ValueError, KeyError):  # such as a table with a matrix in one variable
        return saved


def _times(days: Any, dtype: str) -> Any:
    is_known = np.isfinite(days)
    times = np.round(np.where(is_known, days, 0) * MILLISECONDS_A_DAY).astype(np.int64).view(dtype)
    times[~is_known] = "NaT"
    return times


def _categorical(fields: Any) -> Any:
    import pandas as pd

    codes = np.nan_to_num(fields["codes"]).astype(int) - 1
    if 1 not in codes.shape:
        raise ValueError("pandas has no matrix of categories")
    return pd.Categorical.from_codes(codes.ravel(), fields["categories"], fields["ordinal"])


def _table(fields: Any) -> Any:
    import pandas as pd

    columns = dict(zip(fields["names"], map(_column, fields["columns"]), strict=True))
    return pd.DataFrame(columns, index=fields["row_names"] or None)


def _column(values: Any) -> Any:
    if isinstance(values, Unsupported):
        raise TypeError("pandas has no such column")
    if isinstance(values, Cell):
        return np.fromiter(values, object, len(values)).reshape(values.shape).squeeze(axis=1)
    if hasattr(values, "categories"):
        return values
    column = np.atleast_2d(values).squeeze(axis=1)
    return column.tolist() if column.dtype.kind == "T" else column


_FORMS = {
    "table": _table,
    "categorical": _categorical,
    "datetime": lambda fields: _times(fields["codes"] - UNIX_EPOCH, "datetime64[ms]"),
    "duration": lambda fields: _times(fields["codes"], "timedelta64[ms]"),
}
