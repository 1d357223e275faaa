"""Supply the driver with the caller's random numbers, and take just as many as it used."""

import numpy as np

from nntoolbox.engine.rules import draws, kinds
from nntoolbox.engine.rules.course import RandomStream
from nntoolbox.engine.rules.driver import SHUFFLED, WITH_REPLACEMENT, Driver


class Supply:
    """The numbers for stretches of up to `epochs` epochs. It gives the driver its arrays."""

    def __init__(self, driver: Driver, stream: RandomStream, epochs: int) -> None:
        self._driver, self._stream, data = driver, stream, driver.training
        parts = [parameter.part for parameter in driver.parameters]
        neurons = sum(part.weights.shape[1] for part in parts if part.rule == kinds.BATCH_MAP)
        for_order = data.series if driver.order in (SHUFFLED, WITH_REPLACEMENT) else 0
        self._per_epoch = for_order + neurons * data.series * data.steps
        self._shuffles = driver.order == SHUFFLED
        self._reads_table = bool(neurons) or driver.order == WITH_REPLACEMENT
        state = stream.twister_state() if self._reads_table and not self._shuffles else None
        self._twists = state is not None and state[-1] % 2 == 0
        if state is not None and self._twists:
            driver.draws = draws.from_twister(state)
        elif self._reads_table:
            driver.draws = draws.from_table(np.empty(epochs * self._per_epoch))
        if self._shuffles:
            driver.shuffles = np.empty(epochs * data.series, np.int64)

    def draw(self, epochs: int, driver_numbers: Driver, draws_numbers: draws.Draws) -> None:
        """Get ready for a stretch. The last two hold the number fields of the running records."""
        if self._twists or not self._per_epoch:
            return
        self._before, self._drawn = self._stream.copy(), epochs * self._per_epoch
        uniforms = self._stream.uniform(self._drawn)
        driver_numbers.shuffles_used = draws_numbers.used = 0
        if self._reads_table:
            self._driver.draws.table[: self._drawn] = uniforms
        if self._shuffles:
            keys = uniforms.reshape(epochs, self._per_epoch)[:, : self._driver.training.series]
            self._driver.shuffles[: keys.size] = keys.argsort(axis=1).ravel()

    def settle(self, draws_numbers: draws.Draws) -> None:
        """After the last stretch, leave the stream just behind the last number that was used."""
        used = draws_numbers.used
        if self._twists and used:
            own = self._driver.draws
            own.used, own.first_pair = used, draws_numbers.first_pair
            self._stream.resume_twister(draws.twister_state(own))
        elif not self._twists and self._per_epoch and used < self._drawn:
            self._stream.become(self._before)
            self._stream.skip(used)
