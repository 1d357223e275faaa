"""Supply the driver with the caller's random numbers, and take just as many as it used."""

import numpy as np

from nntoolbox.engine.compiled.entry import Call
from nntoolbox.engine.rules.driver.presentation import SHUFFLED, WITH_REPLACEMENT, Driver
from nntoolbox.engine.rules.formulas import constants
from nntoolbox.engine.rules.random_numbers import subtract_with_borrow, twister
from nntoolbox.engine.rules.task import RandomStream


class RandomSupply:
    """The numbers for stretches of up to `epochs` epochs. Make it before binding the driver."""

    def __init__(self, driver: Driver, stream: RandomStream, epochs: int, compiled: bool) -> None:
        self._stream, self._uniforms, data = stream, driver.uniforms, driver.training
        states = [parameter.state for parameter in driver.parameters]
        neurons = sum(
            state.weights.shape[1] for state in states if state.rule == constants.BATCH_MAP
        )
        for_order = data.series if driver.order in (SHUFFLED, WITH_REPLACEMENT) else 0
        self._per_epoch = for_order + neurons * data.series * data.steps
        if not self._per_epoch:
            return
        state = stream.uniform_state()
        if modern := twister.from_state(state):
            driver.uniforms.twisters = [modern]
        # In Python, passing over that generator's numbers one by one is slower than a table.
        elif (compiled or not neurons) and (old := subtract_with_borrow.from_state(state)):
            driver.uniforms.old_generators = [old]
        else:
            driver.uniforms.table = np.empty(epochs * self._per_epoch)

    def draw(self, call: Call, epochs: int) -> None:
        """Get ready for a stretch of so many epochs."""
        if len(self._uniforms.table):
            self._before, self._drawn = self._stream.copy(), epochs * self._per_epoch
            self._uniforms.table[: self._drawn] = self._stream.uniform(self._drawn)
            call.numbers(self._uniforms).used = 0

    def settle(self, call: Call) -> None:
        """After the last stretch, leave the stream just behind the last number that was used."""
        used = call.numbers(self._uniforms).used
        if len(self._uniforms.table) and used < self._drawn:
            self._stream.become(self._before)
            self._stream.skip(used)
        if not used:
            return
        for modern in self._uniforms.twisters:
            modern.first_number = call.numbers(modern).first_number
            self._stream.resume_uniforms(twister.state_after(modern, used))
        for old in self._uniforms.old_generators:
            now = call.numbers(old)
            old.borrow, old.oldest, old.register = now.borrow, now.oldest, now.register
            old.made = now.made
            self._stream.resume_uniforms(subtract_with_borrow.state_after(old, used))
