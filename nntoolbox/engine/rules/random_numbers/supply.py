"""Supply the driver with the caller's random numbers, and take just as many as it used."""

from nntoolbox.engine.compiled.entry import Call
from nntoolbox.engine.compiled.structures import copy_numbers
from nntoolbox.engine.rules.driver.presentation import SHUFFLED, WITH_REPLACEMENT, Driver
from nntoolbox.engine.rules.formulas.constants import BATCH_MAP
from nntoolbox.engine.rules.random_numbers import subtract_with_borrow, twister
from nntoolbox.engine.rules.random_numbers.uniforms import SUBTRACT_WITH_BORROW, TABLE, TWISTER
from nntoolbox.engine.rules.task import RandomStream


class RandomSupply:
    """The numbers for one run of a driver, which is bound to `call`."""

    def __init__(self, driver: Driver, call: Call, stream: RandomStream) -> None:
        self._call, self._stream, self._uniforms = call, stream, driver.uniforms
        self._numbers, data = call.numbers(driver.uniforms), driver.training
        states = [parameter.state for parameter in driver.parameters]
        neurons = sum([state.weights.shape[1] for state in states if state.rule == BATCH_MAP])
        for_order = data.series if driver.order in (SHUFFLED, WITH_REPLACEMENT) else 0
        self._per_epoch = for_order + neurons * data.series * data.steps
        if not self._per_epoch:
            return
        state = stream.uniform_state()
        if twister.accepts(state):
            self._numbers.source = TWISTER
            twister.set_state(self._uniforms.twister, state)
            copy_numbers(self._uniforms.twister, call.numbers(self._uniforms.twister))
        # In Python, passing over the old generator's numbers one by one is slower than a table.
        elif subtract_with_borrow.accepts(state) and (call.compiled or not neurons):
            self._numbers.source = SUBTRACT_WITH_BORROW
            subtract_with_borrow.set_state(self._uniforms.old_generator, state)
            copy_numbers(self._uniforms.old_generator, call.numbers(self._uniforms.old_generator))

    def draw(self, epochs: int) -> None:
        """Get ready for a stretch of so many epochs."""
        if self._per_epoch and self._numbers.source == TABLE:
            self._before = self._stream.copy()
            self._table = self._stream.uniform(epochs * self._per_epoch)
            self._call.set_array(self._uniforms, "table", self._table)
            self._numbers.used = 0

    def settle(self) -> None:
        """After the last stretch, leave the stream just behind the last number that was used."""
        source, used, uniforms = self._numbers.source, self._numbers.used, self._uniforms
        if source == TWISTER and used:
            copy_numbers(self._call.numbers(uniforms.twister), uniforms.twister)
            self._stream.resume_uniforms(twister.state_after(uniforms.twister, used))
        elif source == SUBTRACT_WITH_BORROW and used:
            copy_numbers(self._call.numbers(uniforms.old_generator), uniforms.old_generator)
            state = subtract_with_borrow.state_after(uniforms.old_generator, used)
            self._stream.resume_uniforms(state)
        elif source == TABLE and self._per_epoch and used < len(self._table):
            self._stream.become(self._before)
            self._stream.skip(used)
