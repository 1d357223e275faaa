"""Telling a network from other values, without importing the toolbox."""


def is_network(value: object) -> bool:
    """Whether a value is a network. Only a network's class has the attribute ``_record``."""
    return hasattr(type(value), "_record")
