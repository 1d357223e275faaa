"""Pickles of format version 1 look for `network_from_fields` in this module."""

from nntoolbox.toolbox.network.network import network_from_fields

__all__ = ["network_from_fields"]
