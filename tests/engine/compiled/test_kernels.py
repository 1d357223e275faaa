"""Each low-level kernel against NumPy, on awkward shapes, NaN, Inf and saturation."""

import dataclasses
import itertools

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal, assert_array_max_ulp

from nntoolbox.engine import losses, primitives, solver
from nntoolbox.engine.compiled.entry import Entry
from nntoolbox.engine.compiled.units import Unit, method_units
from nntoolbox.engine.dense.batch import Batch, Gram
from nntoolbox.engine.dense.paired_gram import PairedGram
from nntoolbox.engine.dense.problem import DenseProblem
from nntoolbox.engine.functions import transfers
from nntoolbox.engine.memory import padded_matrix
from nntoolbox.engine.objective import CURVATURE
from nntoolbox.engine.primitives import Matrix
from nntoolbox.engine.selection import pinned_engine
from nntoolbox.engine.task import Architecture, Dataset, Objective

RANDOM = np.random.default_rng(0)
SPECIAL = [np.nan, np.inf, -np.inf, 0.0, 1.0, -1.0, 18.3, 18.5, 36.8, -355.0, -709.7, -710.0, 1e300]


@dataclasses.dataclass(slots=True)
class Job:
    choice: int
    first: Matrix
    second: Matrix
    third: Matrix
    fourth: Matrix
    solver: solver.Solver
    number: float = 0.0


def elementary(job: Job) -> None:
    job.second[:] = np.exp(job.first)
    job.third[:] = np.log(job.first)


def transfer(job: Job) -> None:
    transfers.activate(job.choice, job.first, job.second, job.fourth[0])
    transfers.chain(job.choice, job.first, job.second, job.third, job.fourth[0])


def loss(job: Job) -> None:
    losses.measure(job.choice, job.first, job.second, job.third, job.fourth)
    job.number = primitives.total(job.third)


def products(job: Job) -> None:
    if job.choice == 0:
        primitives.multiply(job.first, job.second, job.third)
    elif job.choice == 1:
        primitives.add_product(job.first.T, job.second, job.third)
    else:
        primitives.add_row_products(job.first, job.second, job.third)


def linear_algebra(job: Job) -> None:
    solver.prepare(job.solver, job.first, 2.0, 0.5)
    solver.solve(job.solver, job.second[0])
    job.third[:] = solver.invert(job.solver)
    job.number = primitives.one_norm(job.first) + primitives.trace(job.first)


def curvature(job: Job, batch: Batch) -> None:
    job.number = batch.sum_losses(job.first[0], CURVATURE, job.second[0])
    batch.write_curvature(1.0, job.third)


KERNELS = [elementary, transfer, loss, products, linear_algebra, curvature]


def call_compiled(function, *records):
    """The tests themselves are the trial. All kernels load together, which saves compiling."""
    also = *map(Unit, KERNELS), *method_units(Gram, PairedGram)
    with pinned_engine("compiled"):
        Entry(function, no_trial, also=also)(*records)


def no_trial():
    return []


def poisoned(values):
    """A padded copy whose spare room holds NaN, which must never reach a result."""
    matrix = padded_matrix(*np.shape(values))
    matrix.base[:] = np.nan
    matrix[:] = values
    return matrix


def on_both_engines(function, *matrices, choice=0):
    matrices = [*matrices, *[np.ones(matrices[0].shape)] * (4 - len(matrices))]
    plain, compiled = (
        Job(choice, *map(copy, matrices), solver.Solver.create(len(matrices[0])))
        for copy in (np.array, poisoned)
    )
    with np.errstate(all="ignore"):
        function(plain)
    call_compiled(function, compiled)
    return plain, compiled


def test_exp_is_within_two_units_in_the_last_place_from_underflow_to_overflow():
    x = np.concatenate([RANDOM.uniform(-750, 712, 50_000), RANDOM.normal(0, 3, 50_000)])
    plain, compiled = on_both_engines(elementary, np.append(x, SPECIAL[1:])[None])
    assert_array_max_ulp(compiled.second, plain.second, 2)


def test_log_is_within_two_units_in_the_last_place_for_clipped_probabilities():
    x = np.concatenate([2 ** RANDOM.uniform(-52, 0, 50_000), 1 - 2 ** RANDOM.uniform(-52, -1, 999)])
    plain, compiled = on_both_engines(elementary, x[None])
    assert_array_max_ulp(compiled.third, plain.third, 2)


@pytest.mark.parametrize("kind", sorted(transfers.FORMULAS))
@pytest.mark.parametrize("shape", [(1, 1), (3, 7), (5, 33)])
def test_transfer_functions_and_derivatives(kind, shape):
    for values in (RANDOM.normal(0, 2, shape), RANDOM.choice(SPECIAL, shape)):
        plain, compiled = on_both_engines(transfer, values, choice=kind)
        assert_allclose(compiled.second, plain.second, rtol=1e-14, atol=1e-15)
        assert_allclose(compiled.third, plain.third, rtol=1e-14, atol=2e-15)


@pytest.mark.parametrize("kind", [transfers.TANH_SIGMOID, transfers.LOG_SIGMOID])
def test_sigmoids_saturate_at_the_same_points(kind):
    plain, compiled = on_both_engines(transfer, np.arange(-800, 800, 0.01)[None], choice=kind)
    assert 0 < np.count_nonzero(plain.third) < plain.third.size
    assert_array_equal(compiled.third == 0, plain.third == 0)


@pytest.mark.parametrize("kind", range(losses.TWO_CLASS_ENTROPY + 1))
def test_losses(kind):
    for outputs in (RANDOM.uniform(-0.1, 1.1, (3, 11)), RANDOM.choice(SPECIAL, (3, 11))):
        plain, compiled = on_both_engines(loss, outputs, RANDOM.uniform(0, 1, (3, 11)), choice=kind)
        assert_allclose(compiled.third, plain.third, rtol=1e-14)
        assert_allclose(compiled.fourth, plain.fourth, rtol=1e-14)
        assert_allclose(compiled.number, plain.number, rtol=1e-14)


@pytest.mark.parametrize("choice", range(3))
def test_products(choice):
    heights, widths = [*range(1, 14), 25], [1, 2, 3, 4, 5, 8, 9, 31, 32, 33, 70]
    for rows, inner, columns in itertools.product(heights, [1, 3, 8, 203], widths):
        left = RANDOM.normal(size=(inner, rows) if choice == 1 else (rows, inner))
        right = RANDOM.normal(size=(columns, inner) if choice == 2 else (inner, columns))
        left[-1, 0], right[0, -1] = RANDOM.choice([1.0, np.nan, np.inf], 2, p=[0.8, 0.1, 0.1])
        out = RANDOM.normal(size=(rows, columns))
        plain, compiled = on_both_engines(products, left, right, out, choice=choice)
        assert_allclose(compiled.third, plain.third, atol=1e-12)


@pytest.mark.parametrize("count", [1, 2, 7, 8, 9, 24, 25, 57, 385, 490])
def test_solving_and_inverting(count):
    factor = RANDOM.normal(size=(count, count // 2 + 1))
    plain, compiled = on_both_engines(linear_algebra, factor @ factor.T, RANDOM.random((1, count)))
    assert_allclose(compiled.second, plain.second, atol=1e-10)
    assert_allclose(compiled.third, plain.third, atol=1e-10)
    assert compiled.number == pytest.approx(plain.number)


@pytest.mark.parametrize("entry", [np.nan, -0.25])
def test_a_singular_or_nan_system_has_no_finite_solution(entry):
    for job in on_both_engines(linear_algebra, np.diag([1.0, entry, 2.0]), np.ones((1, 3))):
        assert not np.isfinite(job.second).all()


@pytest.mark.parametrize("cascade", [False, True])
@pytest.mark.parametrize("samples", [1, 13, 1100])
@pytest.mark.parametrize("sizes", [(1,), (3,), (4, 1), (25, 2), (5, 3, 7)])
def test_paired_gram_matrix_equals_that_of_the_jacobian(sizes, samples, cascade):
    architecture = Architecture(3, sizes, (transfers.TANH_SIGMOID,) * len(sizes), cascade)
    count = architecture.weight_count()
    data = Dataset(RANDOM.normal(size=(3, samples)), RANDOM.normal(size=(sizes[-1], samples)))
    weights, problem = (
        RANDOM.normal(size=(1, count)),
        DenseProblem(architecture, Objective(0), data),
    )
    jobs = []
    for compiled, call in ((False, lambda f, *given: f(*given)), (True, call_compiled)):
        batch = problem.new_evaluator(CURVATURE, compiled)
        problem.fill(batch)
        matrices = weights, weights, np.zeros((count, count)), weights
        jobs.append(Job(0, *map(poisoned, matrices), solver.Solver.create(1)))
        call(curvature, jobs[-1], batch)
    assert_allclose(jobs[1].second, jobs[0].second, atol=1e-11)
    assert_allclose(jobs[1].third, jobs[0].third, atol=1e-11)
