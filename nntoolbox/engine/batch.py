"""Former home of these constants."""

from nntoolbox.engine.objective import CURVATURE, GRADIENT, VALUE

__all__ = ["CURVATURE", "GRADIENT", "VALUE"]
