"""What ``print(tr)`` shows."""

import textwrap
from collections.abc import Mapping
from typing import Any

import numpy as np

_SETS = {"perf": "training", "vperf": "validation", "tperf": "test"}


def title(fields: Mapping[str, Any]) -> str:
    trainer = f" of {fields['trainFcn']}" if "trainFcn" in fields else ""
    return f"Training record{trainer}: {fields.get('num_epochs', '?')} epochs"


def facts(fields: Mapping[str, Any], scaling: str) -> dict[str, str]:
    """What to say of a record, which may have been loaded or edited and so lack any field."""
    rows = {
        "stop": fields.get("stop"),
        fields.get("performFcn", "error"): _performances(fields),
        "scaling": scaling,
        "split": _split(fields),
        "fields": " ".join(fields),
    }
    return {label: text for label, text in rows.items() if text}


def describe_record(fields: Mapping[str, Any], scaling: str) -> str:
    """The facts in a few lines of text."""
    lines, rows = [title(fields)], facts(fields, scaling)
    width = max(map(len, [*rows, "scaling"])) + 3
    for label, text in rows.items():
        indent = f"{label}: ".rjust(width + 1)
        lines += textwrap.wrap(
            text, 100, initial_indent=indent, subsequent_indent=" " * len(indent)
        )
    return "\n".join(lines)


def _performances(fields: Mapping[str, Any]) -> str:
    epoch = int(fields.get("best_epoch", -1))
    if fields.get("trainFcn") in ("trainc", "trainr", "trains"):  # these keep the last weights
        epoch = -1
    parts = [
        f"{series[epoch]:g} {label}"
        for name, label in _SETS.items()
        if len(series := np.ravel(fields.get(name, ()))) > max(epoch, 0)
        and (name == "perf" or not np.isnan(series[epoch]))
    ]
    if epoch < 0:
        moment = "at the last epoch"
    else:
        moment = f"at epoch {epoch}, whose weights were kept"
    return f"{', '.join(parts)}, {moment}" if parts else ""


def _split(fields: Mapping[str, Any]) -> str:
    counts = [len(fields.get(f"{name}Ind", ())) for name in ("train", "val", "test")]
    if any(counts[1:]):
        listed = ", ".join(f"{n} {label}" for n, label in zip(counts, _SETS.values(), strict=True))
        return f"{fields.get('divideFcn', 'given')}: {listed} samples"
    given = [_SETS[name] for name in ("vperf", "tperf") if np.isfinite(fields.get(name, ())).any()]
    if given:
        return f"{' and '.join(given)} samples were given to train"
    return f"none: {counts[0] or 'all'} samples train"
