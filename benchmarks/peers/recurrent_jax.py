"""JAX on networks with memory: a scan over the steps, inside one jitted scan over the epochs."""

from collections.abc import Callable
from typing import Any

import jax
import jax.numpy as jnp
from jax.flatten_util import ravel_pytree

from benchmarks.peers import Job
from benchmarks.series import SeriesWorkload

jax.config.update("jax_enable_x64", True)


def _outputs(workload: SeriesWorkload, parameters: Any, inputs: Any) -> Any:
    """Whatever needs no earlier step is taken out of the scan."""
    hidden_bias, input_weights, feedback_weights, output_bias, output_weights = parameters
    driven = inputs @ input_weights + hidden_bias

    def step(states: Any, drive: Any) -> Any:
        hidden = jnp.tanh(drive + states @ feedback_weights)
        kept = hidden @ output_weights + output_bias if workload.closed_loop else hidden
        return jnp.concatenate([kept, states[: -len(kept)]]), kept

    kept = jax.lax.scan(step, jnp.zeros(len(feedback_weights)), driven)[1]
    return kept if workload.closed_loop else kept @ output_weights + output_bias


def _rprop(errors: Callable[[Any], Any], start: Any, epochs: int) -> Any:
    def epoch(state: Any, _: None) -> Any:
        x, steps, last = state
        value, gradient = jax.value_and_grad(lambda x: jnp.mean(errors(x) ** 2))(x)
        agreement = gradient * last
        factor = jnp.where(agreement > 0, 1.2, jnp.where(agreement < 0, 0.5, 1.0))
        steps = jnp.minimum(steps * factor, 50.0)
        return (x - steps * jnp.sign(gradient), steps, gradient), value

    state = start, jnp.full_like(start, 0.084), jnp.zeros_like(start)
    return jax.lax.scan(epoch, state, length=epochs)[1][-1]


def _levenberg(errors: Callable[[Any], Any], start: Any, epochs: int) -> Any:
    def epoch(state: Any, _: None) -> Any:
        x, damping = state
        jacobian, e = jax.jacfwd(lambda x: (errors(x),) * 2, has_aux=True)(x)
        curvature, gradient, value = jacobian.T @ jacobian, jacobian.T @ e, jnp.mean(e**2)

        def attempt(damping: Any) -> Any:
            factor = jax.scipy.linalg.cho_factor(curvature + damping * jnp.eye(len(x)))
            trial = x - jax.scipy.linalg.cho_solve(factor, gradient)
            return trial, damping, jnp.mean(errors(trial) ** 2)

        x, damping, value = jax.lax.while_loop(
            lambda tried: ~(tried[2] < value) & (tried[1] < 1e10),
            lambda tried: attempt(10 * tried[1]),
            attempt(damping),
        )
        return (x, damping / 10), value

    return jax.lax.scan(epoch, (start, 0.001), length=epochs)[1][-1]


def prepare(workload: SeriesWorkload, epochs: int) -> Job:
    start, unravel = ravel_pytree(workload.start)
    trainer = _levenberg if workload.trainer == "trainlm" else _rprop

    def run(start: Any, inputs: Any, targets: Any) -> Any:
        def errors(x: Any) -> Any:
            return (_outputs(workload, unravel(x), inputs) - targets).ravel()

        return trainer(errors, start, epochs)

    arguments = start, *map(jnp.asarray, workload.stacked)
    compiled = jax.jit(run).lower(*arguments).compile()
    return lambda: (epochs, float(compiled(*arguments)))
