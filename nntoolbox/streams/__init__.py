"""MATLAB's random generators, and the session's one stream."""

from nntoolbox.streams.stream import Stream

__all__ = ["Stream"]
