"""Choosing, saving and restoring the session's random generators."""

import os
from typing import Any

import numpy as np

from nntoolbox.messages import NotSupportedError, warn
from nntoolbox.streams import Stream, session
from nntoolbox.streams.generator import Generator
from nntoolbox.streams.tape import Tape
from nntoolbox.streams.twister import Twister
from nntoolbox.streams.version4 import Multiplicative
from nntoolbox.streams.version5 import ShiftAndCongruence, SubtractWithBorrow
from nntoolbox.toolbox.arguments import (
    as_array,
    as_fields,
    as_number,
    choose,
    is_empty,
    outputs,
)
from nntoolbox.values import Cell, Struct

_OLD_GENERATORS: dict[str, dict[str, type[Generator]]] = {
    "rand": {"state": SubtractWithBorrow, "seed": Multiplicative, "twister": Twister},
    "randn": {"state": ShiftAndCongruence, "seed": Multiplicative},
}
_SHARED_GENERATORS: dict[str, type[Generator]] = {
    "twister": Twister,
    "mt19937ar": Twister,
    "v4": Multiplicative,
    "mcg16807": Multiplicative,
}
_ONE_SIDED = {"v5uniform": "rand", "v5normal": "randn"}
_UNTOUCHED = "start-up"  # in place of a seed, for a stream that has yet to meet its release


def rng(seed: Any = None, generator: Any = None, *, nargout: int | None = None) -> Any:
    """Seed, save or restore the random stream.

    - ``rng(seed)`` starts the Mersenne Twister, or the generator that an earlier call chose.
    - ``rng("default")`` is ``rng(0, "twister")``.
    - ``rng("shuffle")`` picks a new seed on each call.
    - ``rng(seed, generator)`` takes "twister", "v4", "v5uniform" or "v5normal".
    - ``s = rng()`` saves the state, and ``rng(s)`` goes back to it. With ``nargout=1``, the
      other forms return the state that they replace.

    Examples
    --------
    >>> from nntoolbox import rand
    >>> rng(1)
    >>> s = rng()
    >>> round(rand(), 4)
    0.417
    >>> rng(s)
    >>> round(rand(), 4)
    0.417
    """
    asking = is_empty(seed) and generator is None
    result = outputs("rng", (_settings() if asking or nargout else None,), nargout)
    if isinstance(seed, Struct | dict) and not asking:
        _restore(as_fields(seed, "rng", "the settings"))
    elif not asking:
        _start(seed, generator)
    return result


def setdemorandstream(seed: Any = 0) -> None:
    """Seed the generator that the toolbox's own examples use, for `rand` and `randn` alike.

    Examples
    --------
    >>> from nntoolbox import rand
    >>> setdemorandstream(1)
    >>> round(rand(), 4)
    0.5129
    """
    seed = _as_seed(seed, "setdemorandstream")
    _start(seed, "v4")


def old_control(function: str, kind: str, *settings: object) -> Any:
    """``rand(kind)`` and ``rand(kind, s)``, and the same for ``randn``."""
    generator = choose(kind.lower(), _OLD_GENERATORS[function], function, "generator")
    stream, side = session.current(), "uniforms" if function == "rand" else "normals"
    if len(settings) > 1:
        raise TypeError(f"{function}({kind!r}, s) takes one seed or state.")
    if not settings:
        current = getattr(stream, side).generator()
        if not isinstance(current, generator):
            warn(
                f"{function}({kind!r}) describes a generator that is not in use, so it cannot "
                "bring these numbers back. Save with s = rng(), and restore with rng(s)."
            )
            current = generator.from_seed(0)
        state = current.state()
        return state.item() if state.size == 1 else state.reshape(-1, 1)
    given = as_array(settings[0], function, "the seed")
    if given.size == 1:
        start = generator.from_seed(_as_seed(given, function))
    else:
        start = _from_state(given, [generator], function)
    if not stream.separate:
        session.switch_to(Stream.version5(0))
    setattr(stream, side, Tape.starting_at(start))
    stream.seeded, stream.kind = True, "twister"
    return None


def _as_seed(value: object, function: str) -> int:
    """The whole part of a seed. Scripts use seeds such as pi or sum(100 * clock)."""
    seed = as_number(value, function, "the seed")
    if not 0 <= seed < (2**32 if function == "rng" else np.inf):
        raise ValueError(f"{function}: the seed must be from 0 to 2**32 - 1, not {seed:.15g}.")
    return int(seed) % 2**32


def _start(seed: Any, generator: Any) -> None:
    if is_empty(generator):
        is_reset = isinstance(seed, str) and seed.lower() == "default"
        generator = "twister" if is_reset else session.current().kind
    if isinstance(seed, str):
        if seed.lower() in _SHARED_GENERATORS | _ONE_SIDED:
            seed, generator = 0, seed
        else:
            words = {"default": 0, "shuffle": int.from_bytes(os.urandom(4)) >> 1}
            seed = choose(seed.lower(), words, "rng", "seed")
    seed, name = _as_seed(seed, "rng"), str(generator).lower()
    if name in _ONE_SIDED:
        session.switch_to(Stream.version5(0))
        old_control(_ONE_SIDED[name], "state", seed)
    elif name in _SHARED_GENERATORS:
        session.switch_to(Stream(_SHARED_GENERATORS[name].from_seed(seed), seed=seed))
    else:
        raise NotSupportedError(
            f"rng: the generator {generator!r} is not supported. "
            "The choices are twister, v4, v5uniform and v5normal."
        )
    session.current().kind = name


def _settings() -> Struct:
    stream = session.current()
    uniforms = stream.uniforms.generator()
    state = uniforms.state().reshape(-1, 1)
    if not stream.separate:
        name = "twister" if isinstance(uniforms, Twister) else "v4"
        return Struct(Type=name, Seed=stream.seed, State=state)
    states = Cell([state, stream.normals.generator().state().reshape(-1, 1)])
    seed = _UNTOUCHED if stream.untouched else "Not applicable"
    return Struct(Type="Legacy", Seed=seed, State=states)


def _restore(settings: Any) -> None:
    if not {"Type", "Seed", "State"} <= settings.keys():
        raise ValueError("rng: the settings need Type, Seed and State, as s = rng() gives them.")
    name, state = settings["Type"], settings["State"]
    if isinstance(settings["Seed"], str) and settings["Seed"] == _UNTOUCHED:
        session.restart(session.current().met_modern)
    elif name == "Legacy" and isinstance(state, Cell) and len(state) == 2:
        uniforms, normals = (
            _from_state(part, list(_OLD_GENERATORS[function].values()), "rng")
            for part, function in zip(state, ("rand", "randn"), strict=True)
        )
        session.switch_to(Stream(uniforms, normals))
    else:
        generator = choose(name, _SHARED_GENERATORS, "rng", "generator that can be restored")
        seed = _as_seed(settings["Seed"], "rng")
        session.switch_to(Stream(_from_state(state, [generator], "rng"), seed=seed))
        session.current().kind = name


def _from_state(value: object, generators: list[type[Generator]], function: str) -> Generator:
    state = as_array(value, function, "the state").ravel()
    for generator in generators:
        # A state of zeros would give nothing but zeros, and no normal number ever.
        in_range = ((state >= 0) & (state < 2**32)).all() and state[:624].any()
        if len(state) == generator.state_length and in_range:
            return generator.from_state(state)
    raise ValueError(
        f"{function}: these {len(state)} numbers are not a state that {function} gave for this "
        "generator. Give one whole number as a seed, or a saved state unchanged."
    )
