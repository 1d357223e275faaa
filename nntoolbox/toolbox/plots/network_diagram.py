"""A network as a block diagram."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from nntoolbox.engine.formulas import activation
from nntoolbox.engine.functions.transfers import TRANSFERS
from nntoolbox.toolbox.model.core import Model, model_of
from nntoolbox.toolbox.model.wiring import BIAS, INPUT, LAYER, Slot
from nntoolbox.toolbox.plots.panels import Plot, present
from nntoolbox.toolbox.plots.text_and_fonts import as_plain_text

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

    from nntoolbox.toolbox.model.parts import Link
    from nntoolbox.toolbox.model.ports import Port
    from nntoolbox.toolbox.network import Network

# Lengths are in inches. The blocks stand in one row, and block k is centred on (k * _PITCH, 0).
_PITCH, _HALF_WIDTH, _HALF_HEIGHT, _LANE = 2.2, 0.62, 0.6, 0.28
_INK, _PORT_FILL, _LAYER_FILL = "#23395b", "#e4f2e1", "#e3edf9"
_OUTPUT = 3  # a kind of block, besides INPUT and LAYER


class _Block(NamedTuple):
    heading: str
    size: int
    below: list[str]  # the processing of a port, or the bias of a layer
    transfer: str = ""  # of a layer


class _Wire(NamedTuple):
    start: int  # the places of two blocks
    end: int
    labels: list[str]


def view(net: Network, *, ax: Axes | None = None) -> Figure:
    """Draw a network: its layers, transfer functions, weights, delays and processing.

    A connection that skips a block runs above the row, and feedback runs below it.

    Parameters
    ----------
    net : Network
    ax : matplotlib.axes.Axes, optional
        Where to draw. A new figure by default.

    Returns
    -------
    matplotlib.figure.Figure

    Examples
    --------
    >>> from nntoolbox import newff
    >>> view(newff([[0, 1]], [3, 1], ["tansig", "purelin"])).savefig("net.png")
    """
    model = model_of(net, "view")
    name = model.name
    blocks, wires = _layout(model)
    wires.sort(key=lambda wire: abs(wire.end - wire.start))  # so that short ones lie inside
    skips = [wire for wire in wires if wire.end > wire.start + 1]
    loops = [wire for wire in wires if wire.end <= wire.start]
    notes = _HALF_HEIGHT + 0.1 + 0.15 * max((len(block.below) for block in blocks), default=0)
    top, bottom = _HALF_HEIGHT + 0.2 + _LANE * len(skips), -notes - 0.25 - _LANE * len(loops)
    right = max(len(blocks) - 1, 0) * _PITCH + 0.9

    def paint(axes: Axes) -> None:
        for place, block in enumerate(blocks):
            _draw_block(axes, place * _PITCH, block)
        for wire in wires:
            if wire.end == wire.start + 1:
                _draw_straight(axes, wire)
        for lane, wire in enumerate(skips, 1):
            _draw_detour(axes, wire, _HALF_HEIGHT + lane * _LANE, 1 - lane / (len(skips) + 1))
        for lane, wire in enumerate(loops, 1):
            # The text below a block leaves only the outer part of its edge free.
            _draw_detour(axes, wire, -notes - lane * _LANE, 0.5 + 0.4 * lane / len(loops))
        axes.set(xlim=(-0.9, right), ylim=(bottom, top), aspect="equal")
        axes.set_axis_off()
        as_plain_text(axes.set_title(name))

    return present(Plot("view", [paint], (right + 1.0, top - bottom + 0.5)), ax)


def _layout(model: Model) -> tuple[list[_Block], list[_Wire]]:
    """The inputs, the layers in the order in which they are computed, and the outputs."""
    computed = [index + 1 for index in model.wiring.graph.order]
    blocks: dict[tuple[int, int], _Block] = {}
    for number, port in enumerate(model.inputs, 1):
        heading = "Input" if len(model.inputs) == 1 else f"Input {number}"
        blocks[INPUT, number] = _Block(heading, port.size, _processing(port))
    for number in dict.fromkeys([*computed, *range(1, len(model.layers) + 1)]):
        layer = model.layers[number - 1]
        below = [f"b{{{number}}}" if Slot(number, BIAS) in model.links else "no bias"]
        if layer.net_input != "netsum":
            below.append(layer.net_input)
        blocks[LAYER, number] = _Block(f"Layer {number}", layer.size, below, layer.transfer)
    for number, port in model.outputs.items():
        heading = "Output" if len(model.outputs) == 1 else f"Output {number}"
        blocks[_OUTPUT, number] = _Block(heading, port.size, _processing(port)[::-1])

    places = {key: place for place, key in enumerate(blocks)}
    wires = [_Wire(places[LAYER, number], places[_OUTPUT, number], []) for number in model.outputs]
    for slot, link in sorted(model.links.items()):
        if slot.kind != BIAS:
            ends = places[slot.kind, slot.source], places[LAYER, slot.layer]
            wires.append(_Wire(*ends, _labels(slot, link)))
    return list(blocks.values()), wires


def _processing(port: Port) -> list[str]:
    return [name for name, _ in port.steps]


def _labels(slot: Slot, link: Link) -> list[str]:
    labels = [f"{'IW' if slot.kind == INPUT else 'LW'}{{{slot.layer},{slot.source}}}"]
    delays = link.delays
    if len(delays) > 1 and delays[-1] - delays[0] == len(delays) - 1:
        labels.append(f"delays {delays[0]}:{delays[-1]}")
    elif len(delays) > 3:
        labels.append(f"{len(delays)} delays")
    elif delays != (0,):
        labels.append(f"delay{'s' * (len(delays) > 1)} {' '.join(map(str, delays))}")
    if link.function != "dotprod":
        labels.append(link.function)
    return labels


def _write(axes: Axes, x: float, y: float, text: str, size: float = 9, **style: Any) -> None:
    axes.text(x, y, text, fontsize=size, color=_INK, **{"ha": "center", "va": "center", **style})


def _draw_block(axes: Axes, centre: float, block: _Block) -> None:
    from matplotlib.patches import FancyBboxPatch

    corner, shape = (centre - _HALF_WIDTH, -_HALF_HEIGHT), "round,pad=0,rounding_size=0.1"
    fill = _LAYER_FILL if block.transfer else _PORT_FILL
    axes.add_patch(
        FancyBboxPatch(corner, 2 * _HALF_WIDTH, 2 * _HALF_HEIGHT, shape, fc=fill, ec=_INK)
    )
    _write(axes, centre, 0.44, block.heading, 10, weight="bold")
    _write(axes, centre, -_HALF_HEIGHT - 0.08, "\n".join(block.below), 8, va="top")
    if block.transfer:
        _draw_neurons(axes, centre, block.size, block.transfer)
    elif block.size:
        _write(axes, centre, -0.05, str(block.size), 16)
    else:
        _write(axes, centre, -0.05, "not set", 10)


def _draw_neurons(axes: Axes, centre: float, size: int, transfer: str) -> None:
    net_input = np.linspace(-3, 3, 120)
    # The second neuron gives softmax, compet and radbasn a rival.
    curve = activation(TRANSFERS[transfer].modern_kind, np.array([net_input, 0 * net_input]))[0]
    height = (curve - curve.min()) / np.ptp(curve)
    axes.plot(centre + net_input / 9, 0.4 * height - 0.16, color="#c2410c", linewidth=1.8)
    _write(axes, centre, -0.3, transfer)
    _write(axes, centre, -0.48, {0: "size not set", 1: "1 neuron"}.get(size, f"{size} neurons"))


def _draw_arrow(axes: Axes, start: tuple[float, float], end: tuple[float, float]) -> None:
    style = {"arrowstyle": "-|>", "color": _INK, "shrinkA": 0, "shrinkB": 0, "linewidth": 1}
    axes.annotate("", end, start, arrowprops=style)


def _draw_straight(axes: Axes, wire: _Wire) -> None:
    start, end = wire.start * _PITCH + _HALF_WIDTH, wire.end * _PITCH - _HALF_WIDTH
    _draw_arrow(axes, (start, 0), (end, 0))
    _write(axes, (start + end) / 2, 0.15, "".join(wire.labels[:1]), 8)
    _write(axes, (start + end) / 2, -0.1, "\n".join(wire.labels[1:]), 8, va="top")


def _draw_detour(axes: Axes, wire: _Wire, height: float, outwards: float) -> None:
    """A wire above or below the row. It meets each block this share of the way to its side."""
    offset = _HALF_WIDTH * outwards
    start, end = wire.start * _PITCH + offset, wire.end * _PITCH - offset
    edge = np.copysign(_HALF_HEIGHT, height)
    axes.plot([start, start, end], [edge, height, height], color=_INK, linewidth=1)
    _draw_arrow(axes, (end, height), (end, edge))
    if height > 0:
        _write(axes, start + 0.08, height + 0.1, ", ".join(wire.labels), 8, ha="left")
    else:
        _write(axes, (start + end) / 2, height - 0.11, ", ".join(wire.labels), 8)
