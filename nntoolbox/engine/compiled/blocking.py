"""How the compiled tier cuts samples into blocks for the cache, and into parts for threads."""

from nntoolbox.engine.batch import CURVATURE, VALUE
from nntoolbox.engine.memory import CACHE_LINE, round_up
from nntoolbox.engine.task import Architecture

WIDEST = 256
MOST_PARTS = 8


def cut(architecture: Architecture, samples: int, order: int) -> tuple[int, int]:
    """The width of a block, and the number of parts."""
    parts = _parts(architecture, samples, order)
    blocks = round_up(-(-samples // WIDEST), parts)
    width = round_up(-(-samples // blocks), CACHE_LINE)
    return width, min(parts, -(-samples // width))


def _parts(architecture: Architecture, samples: int, order: int) -> int:
    """Each part has sums of its own, which must be small beside its work."""
    weights, neurons = architecture.weight_count(), sum(architecture.sizes)
    per_weight = 0.02 if order == VALUE else 0.05 + 0.008 * weights * (order == CURVATURE)
    microseconds = samples * (weights * per_weight + neurons * 0.45) / 1000
    if microseconds < 1.5 or samples < 32:
        return 1
    most = min(MOST_PARTS, microseconds / 200, samples / WIDEST)
    if order == CURVATURE:
        most = min(most, 8e6 / weights**2)
    parts = 2
    while 2 * parts <= most:
        parts *= 2
    return parts
