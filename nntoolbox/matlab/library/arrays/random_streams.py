"""`RandStream`, as far as scripts use it: to seed the global stream."""

from nntoolbox.matlab.core import (
    FunctionHandle,
    MatlabError,
    MatlabObject,
    Value,
    builtin,
    describe,
    plain,
)
from nntoolbox.matlab.library.options import chosen, name_values
from nntoolbox.toolbox.random_numbers.seeding import rng
from nntoolbox.values import Struct

_GENERATORS = {"mt19937ar": "twister", "twister": "twister", "mcg16807": "v4", "v4": "v4"}


class SeededStream(MatlabObject):
    """A generator and a seed, which take effect when the stream is made the global one."""

    class_name = "RandStream"

    def __init__(self, generator: str, seed: Value) -> None:
        self.generator, self.seed = generator, seed


def _make_global(stream: Value) -> None:
    seeded = plain(stream)
    if not isinstance(seeded, SeededStream):
        raise MatlabError(f"setGlobalStream needs a RandStream, but was given {describe(seeded)}.")
    rng(seeded.seed, seeded.generator)


@builtin
def RandStream(generator: Value = None, *pairs: Value) -> Value:
    """A seeded stream; without arguments, the methods, as in ``RandStream.setGlobalStream(s)``."""
    if generator is not None:
        seed = name_values("RandStream", pairs, Seed=0.0)["Seed"]
        return SeededStream(chosen("RandStream", generator, _GENERATORS), seed)
    make_global = FunctionHandle(_make_global, "RandStream.setGlobalStream")
    create = FunctionHandle(lambda *given: RandStream(*map(plain, given)), "RandStream.create")
    return Struct(setGlobalStream=make_global, setDefaultStream=make_global, create=create)
