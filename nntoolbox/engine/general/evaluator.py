"""The summed loss of any graph, with its gradient and its Gauss-Newton terms."""

from dataclasses import dataclass

import numpy as np

from nntoolbox.engine import losses
from nntoolbox.engine.formulas import weigh
from nntoolbox.engine.functions.rowwise import append_scaled_rows, copy_transposed, set_columns
from nntoolbox.engine.general.backward import add_gradient, backward, transpose_weights
from nntoolbox.engine.general.forward import forward
from nntoolbox.engine.general.jacobian import Sensitivities, advance
from nntoolbox.engine.general.workspace import Link, Neurons, Workspace
from nntoolbox.engine.objective import GRADIENT, VALUE
from nntoolbox.engine.primitives import (
    Matrix,
    PlainMatrix,
    Square,
    Vector,
    add_product,
    aligned,
    portable,
    total,
)


@dataclass(slots=True)
class Place:
    """A link's part of two weight vectors, in the shape of `Link.weights`."""

    link: Link
    weights: PlainMatrix
    gradient: PlainMatrix


@dataclass(slots=True)
class Output:
    layer: Neurons
    first_row: int  # among the rows of all outputs


@dataclass(slots=True)
class Trajectory:
    """The latest run over one set of signals.

    Sets that differ only in their targets share one, so an epoch runs the network once for all.
    """

    workspace: Workspace
    chunk: int  # how many rows pass through the layers together, so that they stay in the cache
    weights: Vector  # of the latest run; NaN before the first
    gradient: Vector
    places: list[Place]
    output_layers: list[Output]
    outputs: Matrix  # a row for each output neuron, in the units of the targets
    output_scale: Vector
    output_offset: Vector


@dataclass(slots=True)
class Curvature:
    """Room to sum JᵀJ. The errors e are one more column of J, so the sum holds Jᵀe too."""

    sensitivities: Sensitivities
    row_factors: Matrix  # from each output's sensitivity to its row of J
    jacobian: Matrix  # rows that are waiting to be added
    band: int  # how many rows of `sums` are added at once, each up to the diagonal only
    sums: Matrix


@dataclass(slots=True)
class GraphEvaluator:
    """The `objective.Evaluator` of any graph. Its matrices have a row for each output neuron."""

    trajectory: Trajectory
    loss: int
    targets: Matrix
    error_weights: Matrix  # zero for unknown targets
    losses: Matrix
    slopes: Matrix
    curvatures: list[Curvature]  # one if it is laid out for curvature, else none

    def sum_losses(self, weights: Vector, order: int, gradient: Vector) -> float:
        trajectory = self.trajectory
        if total(trajectory.weights == weights) < len(weights):
            _run(trajectory, weights)
        losses.measure(self.loss, trajectory.outputs, self.targets, self.losses, self.slopes)
        weigh(self.losses, self.error_weights)
        summed = total(self.losses)
        if order == VALUE:
            return summed
        transpose_weights(trajectory.workspace)
        if order == GRADIENT:
            weigh(self.slopes, self.error_weights)
            _back_propagate(trajectory, self.slopes)
            gradient[:] = trajectory.gradient
        else:
            self.slopes[:] = np.sqrt(self.error_weights) * (trajectory.outputs - self.targets)
            _sum_curvature(self.curvatures[0], self.slopes)
            gradient[:] = 2.0 * self.curvatures[0].sums[len(gradient)][: len(gradient)]
        return summed

    def write_curvature(self, factor: float, out: Square) -> None:
        sums, band = self.curvatures[0].sums, self.curvatures[0].band
        out[:] = factor * sums[: len(out), : len(out)]
        for first in range(band, len(out), band):
            copy_transposed(out[first : first + band, :first], out[:first, first : first + band])


@portable
def _run(trajectory: Trajectory, weights: Vector) -> None:
    trajectory.weights[:] = weights
    for place in trajectory.places:
        set_columns(place.weights, place.link.weights, 0)
    outputs = trajectory.outputs
    rows = outputs.shape[1]
    for first in range(0, rows, trajectory.chunk):
        last = min(first + trajectory.chunk, rows)
        forward(trajectory.workspace, first, last)
        for output in trajectory.output_layers:
            values = output.layer.output[first:last]
            own = outputs[output.first_row : output.first_row + values.shape[1], first:last]
            copy_transposed(values, own)
    for row in range(len(outputs)):
        scale, offset = trajectory.output_scale[row], trajectory.output_offset[row]
        outputs[row][:] = outputs[row] * scale + offset


@portable
def _back_propagate(trajectory: Trajectory, slopes: Matrix) -> None:
    """Set the trajectory's gradient, from the derivative by each output in the targets' units."""
    workspace = trajectory.workspace
    for signal in workspace.layer_signals:
        signal.deltas[:] = 0.0
    for row in range(len(slopes)):
        slopes[row][:] = slopes[row] * trajectory.output_scale[row]
    for output in trajectory.output_layers:
        delta = output.layer.delta
        copy_transposed(slopes[output.first_row : output.first_row + delta.shape[1]], delta)
    for link in workspace.links:
        link.gradient[:] = 0.0
    for last in range(slopes.shape[1], 0, -trajectory.chunk):
        first = max(last - trajectory.chunk, 0)
        backward(workspace, first, last)
        add_gradient(workspace, first, last)
    for place in trajectory.places:
        set_columns(place.link.gradient, place.gradient, 0)


@portable
def _sum_curvature(curvature: Curvature, errors: Matrix) -> None:
    sensitivities, jacobian = curvature.sensitivities, curvature.jacobian
    curvature.sums[:] = 0.0
    outputs, rows = errors.shape
    waiting = 0
    for first in range(0, rows, sensitivities.height):
        last = min(first + sensitivities.height, rows)
        slot = advance(sensitivities, first, last)
        for index in range(outputs):
            derivatives = sensitivities.outputs[index].ring[slot : slot + last - first]
            factors, own = curvature.row_factors[index][first:last], errors[index][first:last]
            waiting = append_scaled_rows(derivatives, factors, own, jacobian, waiting)
        if last == rows or waiting + outputs * sensitivities.height > len(jacobian):
            _add_lower_triangle(jacobian[:waiting], curvature.band, curvature.sums)
            waiting = 0


@portable
def _add_lower_triangle(jacobian: Matrix, band: int, sums: Matrix) -> None:
    for start in range(0, len(sums), band):
        stop = start + band
        own = aligned(sums[start:stop, :stop])
        add_product(jacobian[:, start:stop].T, aligned(jacobian[:, :stop]), own)
