"""Former way to compile a method ahead of its first run."""


def entry_for(method: type) -> None:
    """The first run does that now."""
