"""The compiled body of `engine.rules.random_numbers.uniforms.sort_uniforms`."""

from nntoolbox.engine.compiler.units import body
from nntoolbox.engine.primitives import Indices, PlainVector
from nntoolbox.engine.rules.random_numbers import uniforms


@body(uniforms.sort_uniforms)
def _sort_uniforms(keys: PlainVector, bucket_ends: Indices, order: Indices) -> None:
    """Uniform numbers spread evenly over buckets, so counting puts nearly all in their places."""
    buckets = len(bucket_ends)
    for bucket in range(buckets):
        bucket_ends[bucket] = 0
    for place in range(len(keys)):
        bucket_ends[int(keys[place] * buckets)] += 1
    start = 0
    for bucket in range(buckets):
        bucket_ends[bucket], start = start, start + bucket_ends[bucket]
    for place in range(len(keys)):
        bucket = int(keys[place] * buckets)
        order[bucket_ends[bucket]] = place
        bucket_ends[bucket] += 1
    for place in range(1, len(keys)):
        own = order[place]
        while place > 0 and keys[order[place - 1]] > keys[own]:
            order[place] = order[place - 1]
            place -= 1
        order[place] = own
