"""A network as a block diagram."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

import nntoolbox
from nntoolbox.toolbox.model.core import model_of
from nntoolbox.toolbox.model.wiring import BIAS, INPUT
from nntoolbox.toolbox.plots.canvas import Plot, present
from nntoolbox.toolbox.plots.lettering import plain

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

    from nntoolbox.toolbox.network import Network

# Lengths are in inches. Block k is centred on (k * _PITCH, 0): the input, each layer, the output.
_PITCH, _HALF_WIDTH, _HALF_HEIGHT, _LANE = 2.1, 0.62, 0.6, 0.28
_INK, _PORT_FILL, _LAYER_FILL = "#23395b", "#e4f2e1", "#e3edf9"


def view(net: Network, *, ax: Axes | None = None) -> Figure:
    """Draw a network: its layers, transfer functions, weights and processing.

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
    connections = [(to, {BIAS: -1, INPUT: 0}.get(kind, source)) for to, kind, source in model.links]
    layers = [(layer.size, layer.transfer) for layer in model.layers]
    ports = [
        (port.size, [step for step, _ in port.steps])
        for port in (model.inputs[0], model.outputs[max(model.outputs)])
    ]
    skips = [(to, source) for to, source in connections if source not in (-1, to - 1)]
    last = len(layers) + 1
    bottom = -_HALF_HEIGHT - 0.3 - 0.17 * max(len(steps) for _, steps in ports)
    top = _HALF_HEIGHT + 0.2 + _LANE * len(skips)

    def paint(axes: Axes) -> None:
        _draw_port(axes, 0, "Input", *ports[0])
        _draw_port(axes, last, "Output", ports[1][0], ports[1][1][::-1])
        for number, (size, transfer) in enumerate(layers, 1):
            _draw_layer(axes, number, size, transfer, (number, -1) in connections)
            if (number, number - 1) in connections:
                _draw_link(axes, number, _weight_name(number, number - 1))
        _draw_link(axes, last, "")
        for lane, (to, source) in enumerate(sorted(skips, key=lambda s: s[0] - s[1]), 1):
            _draw_skip(axes, to, source, lane, (to - source) / last)
        axes.set(xlim=(-0.9, last * _PITCH + 0.9), ylim=(bottom, top), aspect="equal")
        axes.set_axis_off()
        plain(axes.set_title(name))

    return present(Plot("view", [paint], (last * _PITCH + 1.9, top - bottom + 0.5)), ax)


def _weight_name(layer: int, source: int) -> str:
    return f"LW{{{layer},{source}}}" if source else f"IW{{{layer},1}}"


def _write(axes: Axes, x: float, y: float, text: str, size: float = 9, **style: Any) -> None:
    axes.text(x, y, text, fontsize=size, color=_INK, **{"ha": "center", "va": "center", **style})


def _draw_block(axes: Axes, place: int, heading: str, fill: str) -> None:
    from matplotlib.patches import FancyBboxPatch

    corner = (place * _PITCH - _HALF_WIDTH, -_HALF_HEIGHT)
    shape = "round,pad=0,rounding_size=0.1"
    axes.add_patch(
        FancyBboxPatch(corner, 2 * _HALF_WIDTH, 2 * _HALF_HEIGHT, shape, fc=fill, ec=_INK)
    )
    _write(axes, place * _PITCH, 0.44, heading, 10, weight="bold")


def _draw_port(axes: Axes, place: int, heading: str, size: int, steps: list[str]) -> None:
    _draw_block(axes, place, heading, _PORT_FILL)
    _write(axes, place * _PITCH, -0.05, str(size) if size else "not set", 16 if size else 10)
    _write(axes, place * _PITCH, -_HALF_HEIGHT - 0.08, "\n".join(steps), 8, va="top")


def _draw_layer(axes: Axes, number: int, size: int, transfer: str, biased: bool) -> None:
    centre = number * _PITCH
    _draw_block(axes, number, f"Layer {number}", _LAYER_FILL)
    net_input = np.linspace(-3, 3, 121)
    # The second neuron gives softmax and compet a rival.
    curve = getattr(nntoolbox, transfer)(np.array([net_input, 0 * net_input]))[0]
    height = (curve - curve.min()) / np.ptp(curve)
    axes.plot(centre + net_input / 9, 0.4 * height - 0.16, color="#c2410c", linewidth=1.8)
    _write(axes, centre, -0.3, transfer)
    _write(axes, centre, -0.48, {0: "size not set", 1: "1 neuron"}.get(size, f"{size} neurons"))
    _write(axes, centre, -_HALF_HEIGHT - 0.14, f"b{{{number}}}" if biased else "no bias", 8)


def _draw_arrow(axes: Axes, start: tuple[float, float], end: tuple[float, float]) -> None:
    style = {"arrowstyle": "-|>", "color": _INK, "shrinkA": 0, "shrinkB": 0, "linewidth": 1}
    axes.annotate("", end, start, arrowprops=style)


def _draw_link(axes: Axes, place: int, label: str) -> None:
    start, end = (place - 1) * _PITCH + _HALF_WIDTH, place * _PITCH - _HALF_WIDTH
    _draw_arrow(axes, (start, 0), (end, 0))
    _write(axes, (start + end) / 2, 0.15, label, 8)


def _draw_skip(axes: Axes, layer: int, source: int, lane: int, reach: float) -> None:
    """A connection over the top. The further it reaches, the nearer the middle of each block."""
    offset, height = _HALF_WIDTH * (1 - reach), _HALF_HEIGHT + lane * _LANE
    start, end = source * _PITCH + offset, layer * _PITCH - offset
    axes.plot([start, start, end], [_HALF_HEIGHT, height, height], color=_INK, linewidth=1)
    _draw_arrow(axes, (end, height), (end, _HALF_HEIGHT))
    _write(axes, start + 0.08, height + 0.1, _weight_name(layer, source), 8, ha="left")
