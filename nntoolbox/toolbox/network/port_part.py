"""``net.inputs[1]`` and the last entry of ``net.outputs``."""

from collections.abc import Callable, Mapping
from copy import deepcopy
from typing import Any

import numpy as np

from nntoolbox import spelling
from nntoolbox.engine.task import Floats
from nntoolbox.toolbox.arguments import as_matrix, as_whole
from nntoolbox.toolbox.arguments.function_names import function_name, name_list
from nntoolbox.toolbox.model.checks import checked_ranges
from nntoolbox.toolbox.model.feedback import set_feedback_mode
from nntoolbox.toolbox.model.parameters import Group, Parameters
from nntoolbox.toolbox.model.ports import Port, Side, process_defaults, unit_ranges
from nntoolbox.toolbox.network.part_base import Part
from nntoolbox.toolbox.network.properties import read_only
from nntoolbox.toolbox.network.weight_cells import ABSENT
from nntoolbox.toolbox.network.write_through import LiveCell, LiveStruct, live_parameters
from nntoolbox.values import Cell, Struct
from nntoolbox.values.cell import CellIndex


class PortPart(Part):
    """What an input and an output have in common."""

    __slots__ = ()
    _key: tuple[Side, int]

    def _label(self) -> str:
        side, number = self._key
        return f"net.{side}s{spelling.braces(number)}"

    @property
    def _port(self) -> Port:
        raise NotImplementedError

    def _store(self, port: Port) -> None:
        raise NotImplementedError

    @property
    def name(self) -> str:
        """A label, which `view` shows."""
        return self._port.name or self._key[0].title()

    @name.setter
    def name(self, value: object) -> None:
        self._store(self._port._replace(name=str(value)))

    @property
    def size(self) -> int:
        """The number of rows in the data. It is 0 until the network is configured."""
        return self._port.size

    @size.setter
    def size(self, value: Any) -> None:
        size = as_whole(value, self._label(), "size")
        if size == self.size:
            return
        if self._key[0] == "input" and not self._model.release.modern:
            ranges = np.concatenate([self._port.range, unit_ranges(size)])[:size]
            self._store(self._port.fitted(ranges, keep_example=True))
        else:
            self._store(self._port.resized(0).resized(size))

    @property
    def range(self) -> Floats:
        """The minimum and maximum of each row of the data. Setting it also sets `size`."""
        return read_only(self._port.range)

    @range.setter
    def range(self, value: object) -> None:
        ranges = checked_ranges(value, self._label(), "range")
        self._store(self._port.fitted(ranges, keep_example=self._port.example is not None))

    @property
    def _example(self) -> Floats:
        """The data from which a new... constructor fitted the size, ranges and processing."""
        example = self._port.example
        return read_only(np.zeros((0, 0)) if example is None else example)

    @_example.setter
    def _example(self, value: object) -> None:
        self._store(self._port.fitted(as_matrix(value, self._label(), "the example"), True))

    @property
    def processedSize(self) -> int:
        """The number of rows after processing, which is what the layers see."""
        return self._port.processed_size

    @property
    def processedRange(self) -> Floats:
        """The minimum and maximum of each row after processing."""
        return read_only(self._port.processed_range)

    @property
    def processFcns(self) -> Cell:
        """The processing functions, such as ``"mapminmax"``, in the order that they apply."""
        return LiveCell(self._port.functions, lambda names: setattr(self, "processFcns", names))

    @processFcns.setter
    def processFcns(self, value: object) -> None:
        what = f"{self._label()}.processFcns"
        names = [
            function_name(name, process_defaults(), what)
            for name in name_list(value, what, "the value")
        ]
        if len(set(names)) < len(names):
            raise ValueError(f"{what} names a function twice: {spelling.literal(names)}.")
        if names or self._port.functions:
            processing = {name: process_defaults()[name] for name in names}
            self._store(self._port._replace(listed=()).with_processing(processing))

    @property
    def processParams(self) -> Cell:
        """The parameters of each processing function, such as ``ymin`` and ``ymax``."""
        return _StepCell(
            f"{self._label()}.processParams",
            self._port,
            {name: self._live_step(name) for name in self._port.listed or self._port.functions},
            lambda structures: setattr(self, "processParams", structures),
        )

    @processParams.setter
    def processParams(self, value: object) -> None:
        current, what = self._port.processing, f"{self._label()}.processParams"
        if len(structures := name_list(value, what, "the value")) != len(current):
            functions = spelling.literal(list(current))
            raise ValueError(f"{what} needs one structure for each of {functions}.")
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
            steps = {**self._port.processing, name: fields}
            order = self._port.listed or steps
            self._store(self._port.with_processing({n: steps[n] for n in order if n in steps}))

        def read() -> tuple[Group, Parameters]:
            return self._step_group(name), self._port.processing.get(name, process_defaults()[name])

        return live_parameters(self._model, read, store)

    @property
    def processSettings(self) -> Cell:
        """What each processing function learned from the data. It is read-only."""

        def refuse(*edit: Any) -> Any:
            raise AttributeError(
                f"{self._label()}.processSettings is read-only. Set processParams and call "
                "configure, or edit a copy: settings = Struct(settings)."
            )

        pairs = zip(self._port.functions, deepcopy(self._port.settings), strict=True)
        entries = {name: LiveStruct(vars(settings), refuse) for name, settings in pairs}
        return _StepCell(f"{self._label()}.processSettings", self._port, entries, refuse)


class InputPart(PortPart):
    """An entry of ``net.inputs``."""

    __slots__ = ()

    exampleInput = PortPart._example

    @property
    def _port(self) -> Port:
        return self._model.inputs[self._key[1] - 1]

    def _store(self, port: Port) -> None:
        self._model.set_input(self._key[1], port)

    @property
    def feedbackOutput(self) -> int | Floats:
        """The layer whose output this input supplies in an open loop; otherwise empty."""
        for layer, port in self._model.outputs.items():
            if port.feedback.input == self._key[1]:
                return layer
        return ABSENT


class OutputPart(PortPart):
    """An entry of ``net.outputs``."""

    __slots__ = ()

    exampleOutput = PortPart._example

    @property
    def _port(self) -> Port:
        return self._model.outputs[self._key[1]]

    def _store(self, port: Port) -> None:
        self._model.set_output(self._key[1], port)

    @property
    def feedbackInput(self) -> int | Floats:
        """The input that supplies this output's past in an open loop; otherwise empty."""
        return self._port.feedback.input or ABSENT

    @property
    def feedbackDelay(self) -> int:
        """How many steps early this output comes. `removedelay` and `adddelay` change it."""
        return self._port.feedback.delay

    @feedbackDelay.setter
    def feedbackDelay(self, value: object) -> None:
        delay = as_whole(value, self._label(), "feedbackDelay", -np.inf)
        self._store(self._port._replace(feedback=self._port.feedback._replace(delay=delay)))

    @property
    def feedbackMode(self) -> str:
        """``"open"`` or ``"closed"`` if this output returns into the network, else ``"none"``."""
        return self._port.feedback.mode

    @feedbackMode.setter
    def feedbackMode(self, value: object) -> None:
        what = f"{self._label()}.feedbackMode"
        mode = function_name(value, ("none", "open", "closed"), what)
        edited = self._model.copy()  # so that an error leaves the network as it was
        set_feedback_mode(edited, self._key[1], mode, what)
        vars(self._model).update(vars(edited))


class _StepCell(LiveCell):
    """An entry for each processing function. A number past the end counts in the first list.

    Toolbox 6 kept the functions that change nothing, so its scripts reach ``mapminmax`` as the
    third of an input and the second of an output.
    """

    __slots__ = ("_entries", "_label", "_port")

    def __init__(
        self, label: str, port: Port, entries: Mapping[str, Any], commit: Callable[[Cell], None]
    ) -> None:
        super().__init__((entries[name] for name in port.functions), commit)
        self._label, self._port, self._entries = label, port, entries

    def __getitem__(self, index: CellIndex) -> Any:
        if isinstance(index, tuple) or index <= len(self):
            return super().__getitem__(index)
        listed = self._port.listed
        if index <= len(listed) and (name := listed[int(index) - 1]) in self._entries:
            return self._entries[name]
        places = ", ".join(f"{k} for {name}" for k, name in enumerate(self._port.functions, 1))
        raise IndexError(
            f"{self._label} has no entry {index}: functions that change nothing are left out. "
            + (f"Use {places}." if places else "None is left.")
        )
