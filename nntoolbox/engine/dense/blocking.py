"""How samples are cut into blocks for the cache, and into parts for threads."""

import functools

from nntoolbox.engine.memory import CACHE_LINE, round_up
from nntoolbox.engine.objective import CURVATURE, VALUE
from nntoolbox.engine.task import Architecture

WIDEST = 256
FEW_SAMPLES = 64
MOST_PARTS = 8


@functools.lru_cache(maxsize=64)
def seconds(architecture: Architecture, samples: int, order: int) -> float:
    """Roughly how long a compiled evaluation takes in one thread."""
    weights, neurons = architecture.weight_count(), sum(architecture.sizes)
    per_weight = 0.02 if order == VALUE else 0.05 + 0.008 * weights * (order == CURVATURE)
    return 1e-7 + 1e-9 * samples * (weights * per_weight + neurons * 0.45)


def cut_for_numpy(architecture: Architecture, samples: int, order: int) -> tuple[int, int]:
    # Larger temporary arrays leave the cache, and the allocator returns them to the system.
    width = max(12_000 // max(architecture.sizes), 256)
    if order == CURVATURE:
        jacobian_rows = architecture.weight_count() * architecture.sizes[-1]
        width = min(width, max(500_000 // jacobian_rows, 32))
    blocks = -(-samples // width)
    return -(-samples // blocks), 1


def cut(architecture: Architecture, samples: int, order: int) -> tuple[int, int]:
    """The width of a block, and the number of parts."""
    parts = _parts(architecture, samples, order)
    blocks = round_up(-(-samples // WIDEST), parts)
    width = round_up(-(-samples // blocks), CACHE_LINE)
    return width, min(parts, -(-samples // width))


def _parts(architecture: Architecture, samples: int, order: int) -> int:
    """Each part has sums of its own, which must be small beside its work."""
    weights, microseconds = architecture.weight_count(), 1e6 * seconds(architecture, samples, order)
    if microseconds < 1.5 + 0.004 * weights or samples < 32:
        return 1
    most = min(MOST_PARTS, microseconds / 200, samples / WIDEST)
    if order == CURVATURE:
        most = min(most, 8e6 / weights**2)
    parts = 2
    while 2 * parts <= most:
        parts *= 2
    return parts
