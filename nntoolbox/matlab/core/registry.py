"""The names that scripts may call, found without importing the modules that define them."""

import csv
import functools
import importlib
import inspect
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple, NoReturn

import nntoolbox
from nntoolbox.files.dataset_names import SAMPLE_FUNCTIONS
from nntoolbox.matlab.core.errors import undefined
from nntoolbox.matlab.core.other_products import origin_hint
from nntoolbox.messages import did_you_mean

INDEX = Path(__file__).parent.parent / "functions.csv"  # written by `write_index`
_SAMPLE_DATA = "nntoolbox.matlab.library.io.sample_data"

# A function that is annotated `-> Network` gives the network itself, so that a script sets its
# properties as Python code would. So do these, whose annotation must allow for further outputs.
NETWORK_MAKERS = frozenset({"train", "adapt", "newrb", "closeloop", "openloop"})
# These give an `Array` even for one element, so that their result can be assigned into.
ARRAY_MAKERS = frozenset(
    {"zeros", "ones", "eye", "cell", "struct", "repmat", "reshape", "linspace", "colon", "sim"}
    | {"horzcat", "vertcat", "meshgrid", "xlsread", "csvread", "mapminmax", "mapstd", "string"}
    | {"premnmx", "postmnmx", "tramnmx", "prestd", "poststd", "trastd", "randperm", "imread"}
)


class Entry(NamedTuple):
    """Where a library function is defined, and how a statement calls it."""

    module: str
    attribute: str
    is_command: bool = False
    keywords: frozenset[str] = frozenset()

    @property
    def gives(self) -> str:
        """What the first output always is, if that is an `Array`."""
        return "array" if self.attribute.rstrip("_") in ARRAY_MAKERS else ""

    @property
    def is_toolbox(self) -> bool:
        return False

    @property
    def has_value_alone(self) -> bool:
        """Whether its name alone may give a value, as ``pi`` and ``rand`` do."""
        return _has_value_alone(inspect.signature(self.load()))

    def load(self) -> Callable[..., Any]:
        return getattr(importlib.import_module(self.module), self.attribute)


class ToolboxEntry(NamedTuple):
    """A public function of the toolbox. Its signature says how a script calls it."""

    attribute: str
    module: str = "nntoolbox"
    keywords: frozenset[str] = frozenset()
    is_toolbox: bool = True

    @property
    def is_command(self) -> bool:
        """Whether it draws, which its parameter ``ax`` shows. A drawing gives no ``ans``."""
        return "ax" in _signature(self.attribute).parameters

    @property
    def gives(self) -> str:
        """What the first output always is, if that is a network or an `Array`."""
        if self.attribute in ARRAY_MAKERS:
            return "array"
        result = _signature(self.attribute).return_annotation
        # Some modules keep their annotations as text.
        if self.attribute in NETWORK_MAKERS or getattr(result, "__name__", result) == "Network":
            return "network"
        return ""

    @property
    def has_value_alone(self) -> bool:
        return _has_value_alone(_signature(self.attribute))

    def load(self) -> Callable[..., Any]:
        function = getattr(nntoolbox, self.attribute)
        if self.is_command:
            graphics = importlib.import_module("nntoolbox.matlab.graphics.charts.toolbox_plots")
            return graphics.in_script_figures(function)
        return function


def _has_value_alone(signature: inspect.Signature) -> bool:
    needs_input = any(
        each.default is each.empty and each.kind <= each.POSITIONAL_OR_KEYWORD
        for each in signature.parameters.values()
    )
    gives_nothing = signature.return_annotation in (None, NoReturn, "None", "NoReturn")
    return not needs_input and not gives_nothing


@functools.cache
def _signature(toolbox_name: str) -> inspect.Signature:
    return inspect.signature(getattr(nntoolbox, toolbox_name))


def declarations() -> list[tuple[str, Entry]]:
    """Every function that a library module declares, with its MATLAB name."""
    _, *rows = csv.reader(INDEX.read_text(encoding="utf-8").splitlines())
    return [
        (
            name.rstrip("_"),
            Entry(f"nntoolbox.matlab.{module}", name, mark == "command", frozenset(words.split())),
        )
        for name, module, mark, words in rows
    ]


@functools.cache
def entries() -> dict[str, Entry | ToolboxEntry]:
    """Every known name. A library function of a toolbox's name is that one's form for scripts."""
    toolbox = [name for name in vars(nntoolbox)["__all__"] if name[0].islower()]
    data = {name: Entry(_SAMPLE_DATA, name) for name in SAMPLE_FUNCTIONS}
    return {**{name: ToolboxEntry(name) for name in toolbox}, **data, **dict(declarations())}


def missing_function(name: str) -> Exception:
    """The error for a name that is not known, which says so if MATLAB has it."""
    from nntoolbox.toolbox.unsupported import refuse_if_unsupported

    if name in entries():
        return undefined(name, " It is indexed as an array, but only a function has that name.")
    try:
        refuse_if_unsupported(name)
    except NotImplementedError as error:
        return error
    same_letters = [known for known in entries() if known.lower() == name.lower()]
    return undefined(name, origin_hint(name) or did_you_mean(name, same_letters))
