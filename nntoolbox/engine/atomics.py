"""Counters that threads share. Only compiled code runs in several threads, so it has the care."""

from typing import Any


def read_counter(record: Any, field: str) -> int:
    """An integer field, together with all that its writer wrote before it."""
    return getattr(record, field)


def raise_counter(record: Any, field: str, number: int) -> int:
    """Set an integer field to at least this number, and return what it was."""
    before = getattr(record, field)
    setattr(record, field, max(before, number))
    return before


def offer_core() -> None:
    """Let another thread run on this core, if one is waiting."""
