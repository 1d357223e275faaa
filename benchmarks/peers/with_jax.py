"""JAX, with the whole run as one jitted scan. Either data layout can be the faster."""

from collections.abc import Callable
from typing import Any

import jax
import jax.numpy as jnp

from benchmarks.peers import Job
from benchmarks.workloads import Workload

jax.config.update("jax_enable_x64", True)


def whole_run(workload: Workload, epochs: int, in_rows: bool) -> Callable[..., Any]:
    """The function from starting layers and data to the best layers and the error curve."""
    transfer = jnp.tanh if workload.hidden == "tansig" else jax.nn.sigmoid

    def mse(layers: Any, a: Any, t: Any) -> Any:
        for index, (weights, biases) in enumerate(layers):
            n = a @ weights + biases if in_rows else weights @ a + biases
            if index < len(layers) - 1:
                a = (
                    jnp.concatenate([a, transfer(n)], int(in_rows))
                    if workload.cascade
                    else transfer(n)
                )
        return jnp.mean((n - t) ** 2)

    def resize(step: Any, gradient: Any, last: Any) -> Any:
        agreement = gradient * last
        factor = jnp.where(agreement > 0, 1.2, jnp.where(agreement < 0, 0.5, 1.0))
        return jnp.minimum(step * factor, 50.0)

    def run(layers: Any, p: Any, t: Any, held_p: Any, held_t: Any) -> Any:
        def epoch(state: Any, _: None) -> Any:
            layers, steps, last, best = state
            value, gradient = jax.value_and_grad(mse)(layers, p, t)
            steps = jax.tree.map(resize, steps, gradient, last)
            layers = jax.tree.map(lambda x, s, g: x - s * jnp.sign(g), layers, steps, gradient)
            if workload.modern:
                now = mse(layers, held_p, held_t), layers
                best = jax.tree.map(lambda a, b: jnp.where(now[0] < best[0], a, b), now, best)
            return (layers, steps, gradient, best), value

        steps = jax.tree.map(lambda x: jnp.full_like(x, 0.084), layers)
        best = (jnp.inf, layers) if workload.modern else ()
        start = layers, steps, jax.tree.map(jnp.zeros_like, layers), best
        (layers, _, _, best), curve = jax.lax.scan(epoch, start, length=epochs)
        return best or layers, curve

    return run


def prepare(workload: Workload, epochs: int, in_rows: bool = False) -> Job:
    arguments = jax.tree.map(
        lambda array: jnp.asarray(array.T if in_rows else array),
        (workload.start, *workload.prepared),
    )
    run = jax.jit(whole_run(workload, epochs, in_rows)).lower(*arguments).compile()
    return lambda: (epochs, float(jax.device_get(run(*arguments)[1])[-1]))
