"""``net.inputs[1]`` and the last entry of ``net.outputs``."""

from collections.abc import Mapping
from copy import deepcopy
from typing import Any

import numpy as np

from nntoolbox.engine.task import Floats
from nntoolbox.toolbox.arguments import as_matrix, as_whole
from nntoolbox.toolbox.model.checks import checked_ranges
from nntoolbox.toolbox.model.parameters import Group
from nntoolbox.toolbox.model.ports import Port, Side, process_defaults
from nntoolbox.toolbox.names import function_name, name_list
from nntoolbox.toolbox.network.live import LiveCell, LiveStruct, live_parameters
from nntoolbox.toolbox.network.parts import Part
from nntoolbox.toolbox.network.properties import (
    read_only,
)
from nntoolbox.values import Cell, Struct


class PortPart(Part):
    """The input or the output."""

    __slots__ = ()
    _key: Side

    def _label(self) -> str:
        return f"net.{self._key}s[{1 if self._key == 'input' else len(self._model.layers)}]"

    @property
    def _port(self) -> Port:
        return getattr(self._model, self._key)

    def _store(self, port: Port) -> None:
        self._model.set_port(self._key, port)

    @property
    def name(self) -> str:
        return self._port.name or self._key.title()

    @name.setter
    def name(self, value: Any) -> None:
        self._store(self._port._replace(name=str(value)))

    @property
    def size(self) -> int:
        return self._port.size

    @size.setter
    def size(self, value: Any) -> None:
        size = as_whole(value, self._label(), "size")
        if size != self.size:
            self._store(self._port.resized(size))

    @property
    def range(self) -> Floats:
        return read_only(self._port.range)

    @range.setter
    def range(self, value: Any) -> None:
        ranges = checked_ranges(value, self._label(), "range")
        self._store(self._port.fitted(ranges, keep_example=self._port.example is not None))

    @property
    def exampleInput(self) -> Floats:
        """The data from which a new... constructor fitted this side."""
        example = self._port.example
        return read_only(np.zeros((0, 0)) if example is None else example)

    @exampleInput.setter
    def exampleInput(self, value: Any) -> None:
        self._store(self._port.fitted(as_matrix(value, self._label(), "the example"), True))

    exampleOutput = exampleInput

    @property
    def processedSize(self) -> int:
        return self._port.processed_size

    @property
    def processedRange(self) -> Floats:
        return read_only(self._port.processed_range)

    @property
    def processFcns(self) -> Cell:
        return LiveCell(self._port.functions, lambda names: setattr(self, "processFcns", names))

    @processFcns.setter
    def processFcns(self, value: Any) -> None:
        what = f"{self._label()}.processFcns"
        names = [
            function_name(name, process_defaults(), what)
            for name in name_list(value, what, "the value")
        ]
        if len(set(names)) < len(names):
            raise ValueError(f"{what} names a function twice: {names}.")
        if names or self._port.functions:
            self._store(
                self._port.with_processing({name: process_defaults()[name] for name in names})
            )

    @property
    def processParams(self) -> Cell:
        return LiveCell(
            map(self._live_step, self._port.functions),
            lambda structures: setattr(self, "processParams", structures),
        )

    @processParams.setter
    def processParams(self, value: Any) -> None:
        current, what = self._port.processing, f"{self._label()}.processParams"
        if len(structures := name_list(value, what, "the value")) != len(current):
            raise ValueError(f"{what} needs one structure for each of {list(current)}.")
        edited = {
            name: self._step_group(name).replaced(current[name], structure)
            for name, structure in zip(current, structures, strict=True)
        }
        if edited != current:
            self._store(self._port.with_processing(edited))

    def _step_group(self, name: str) -> Group:
        return Group("processParams", name, process_defaults()[name], self._model.release)

    def _live_step(self, name: str) -> Struct:
        def store(fields: Mapping[str, Any]) -> None:
            self._store(self._port.with_processing({**self._port.processing, name: fields}))

        return live_parameters(lambda: (self._step_group(name), self._port.processing[name]), store)

    @property
    def processSettings(self) -> Cell:
        def refuse(*edit: Any) -> Any:
            raise AttributeError(
                f"{self._label()}.processSettings is read-only. Set processParams and call "
                "configure, or edit a copy: settings = Struct(settings)."
            )

        settings = deepcopy(self._port.settings)
        return LiveCell((LiveStruct(vars(one), refuse) for one in settings), refuse)

    def _fields(self) -> Struct:
        fields = super()._fields()
        del vars(fields)["exampleOutput" if self._key == "input" else "exampleInput"]
        return fields
