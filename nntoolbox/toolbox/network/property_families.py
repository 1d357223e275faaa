"""Builders for those properties of `Network` that come in families, such as IW, LW and b."""

from typing import Any

from nntoolbox import spelling
from nntoolbox.toolbox.model import choices
from nntoolbox.toolbox.model.core import Model
from nntoolbox.toolbox.network.properties import Properties
from nntoolbox.toolbox.network.weight_cells import WeightCell
from nntoolbox.toolbox.network.write_through import live_parameters
from nntoolbox.values import Struct


def weights_property(kind: int, doc: str) -> property:
    """``net.IW``, ``net.LW`` or ``net.b``."""
    return property(
        lambda net: WeightCell(net._model, kind),
        lambda net, values: WeightCell(net._model, kind).assign(values),
        doc=doc,
    )


def function_property(role: str, doc: str) -> property:
    """``net.trainFcn`` or its like. The `role` is train, perform, divide or adapt."""
    return property(
        lambda net: net._model.choices[role].function,
        lambda net, name: choices.choose(net._model, role, name),
        doc=f"{doc} Setting it resets `{role}Param`.",
    )


def parameters_property(role: str, examples: str) -> property:
    """``net.trainParam`` or its like. An edit of a field reaches the network."""

    def read(net: Properties) -> Struct:
        model = net._model
        return live_parameters(
            model,
            lambda: (choices.group_of(model, role), model.choices[role].parameters),
            lambda fields: choices.store(model, role, fields),
        )

    def assign(net: Properties, fields: Any) -> None:
        model = net._model
        current = model.choices[role].parameters
        choices.store(model, role, choices.group_of(model, role).replaced(current, fields))

    return property(read, assign, doc=f"The parameters of `{role}Fcn`, such as {examples}.")


def _part_cell(model: Model, name: str) -> Any:
    from nntoolbox.toolbox.network.part_cells import PartCell  # which most scripts never need

    return PartCell(model, name)


def parts_property(name: str, doc: str) -> property:
    """``net.layers`` or another cell of parts."""
    return property(
        lambda net: _part_cell(net._model, name),
        lambda net, values: _part_cell(net._model, name).assign(values),
        doc=doc,
    )


def single_port_property(side: str) -> property:
    """``net.input`` or ``net.output``."""

    def read(net: Properties) -> Any:
        model = net._model
        numbers = list(model.outputs if side == "output" else range(1, len(model.inputs) + 1))
        if len(numbers) != 1:
            raise ValueError(
                f"net.{side} needs a network with one {side}, but this one has {len(numbers)}. "
                "Choose by number, "
                f"as in net.{side}s{spelling.braces(max(numbers, default=1))}."
            )
        return _part_cell(model, f"{side}s")[numbers[0]]

    doc = f"The entry of `{side}s`, in a network that has just one."
    return property(read, lambda net, fields: read(net)._assign(fields), doc=doc)
