"""The optimisers and differential equation solvers, on problems with known answers."""

import numpy as np
import pytest

from nntoolbox.matlab.scripts import run_text

BOWL = "@(x) (x(1) - 1)^2 + (x(2) + 2)^2"


@pytest.mark.parametrize(
    ("call", "answer", "tolerance"),
    [
        ("fminsearch(@(x) 100*(x(2) - x(1)^2)^2 + (1 - x(1))^2, [-1.2 1])", [[1, 1]], 1e-4),
        ("fminsearch(@(x, c) (x - c)^2, 1, optimset('TolX', 1e-9), 3)", 3, 1e-8),
        ("fminbnd('cos', 3, 4)", np.pi, 1e-4),
        ("fzero('x^3 - 8', 1)", 2, 1e-14),
        (f"fminunc({BOWL}, [0; 0])", [[1], [-2]], 1e-6),
        (f"fmincon({BOWL}, [0 0], [1 -1], 1)", [[0, -1]], 1e-6),
        (f"fmincon({BOWL}, [0 0], [], [], [], [], [2 -9], [])", [[2, -2]], 1e-6),
        ("fmincon(@(x) x, 1, [], [], [], [], [], [], @(x) deal(x^2 - 4, []))", -2, 1e-6),
        ("quadprog(eye(2), [0 0], [], [], [1 1], 2)", [[1], [1]], 1e-6),
        ("fsolve(@(x) [x(1)*x(2) - 6; x(1) - 2], [1 1])", [[2, 3]], 1e-8),
        ("lsqnonlin(@(x) x - [1 3], 0)", 2, 1e-8),
        ("lsqcurvefit(@(p, x) p(1)*exp(p(2)*x), [1 0], 1:4, 2*exp(-(1:4)))", [[2, -1]], 1e-6),
        ("nlinfit(1:4, 2*(1:4).^3, @(p, x) p(1)*x.^p(2), [1; 2])", [[2], [3]], 1e-6),
        (f"ga({BOWL}, 2)", [[1, -2]], 0.02),
        (f"ga({BOWL}, 2, [], [], [1 1], 1)", [[2, -1]], 1e-3),
        (f"ga({BOWL}, 2, [], [], [], [], [1.5 -5], [5 5], [], 1)", [[2, -2]], 0.02),
        ("ga({@(x, c) (x - c)^2, 30}, 1)", 30, 0.05),
        ("ga(@(x) -x*[1; -1; 1], 3, gaoptimset('PopulationType', 'bitstring'))", [[1, 0, 1]], 0),
        ("ga(@(x) sum(x.^2, 2), 2, optimoptions(@ga, 'UseVectorized', true))", [[0, 0]], 0.02),
        (f"simulannealbnd({BOWL}, [0; 0], [-5 -5], [5 5])", [[1], [-2]], 0.02),
        (f"particleswarm({BOWL}, 2)", [[1, -2]], 0.02),
        (f"particleswarm({BOWL}, 2, [2 -5], [5 5])", [[2, -2]], 0.02),
    ],
)
def test_solver_finds_the_answer(call, answer, tolerance):
    found = run_text(f"x = {call};")["x"]
    assert np.shape(found) == np.shape(answer)
    np.testing.assert_allclose(found, answer, rtol=0, atol=tolerance)


def test_ga_follows_its_options_repeats_with_the_seed_and_says_once_that_it_differs(capsys):
    found = run_text(
        f"""
        options = optimoptions('ga', 'PopulationSize', 10, 'EliteCount', 2, ...
            'PlotFcn', @gaplotrange, 'SelectionFcn', @selectionroulette);
        options.MaxGenerations = 4;
        rng(3); [x, best, flag, output] = ga({BOWL}, 2, options);
        rng(3); same = isequal(x, ga({BOWL}, 2, options));
        """
    )
    assert (found["output"].generations, found["output"].funccount) == (4, 10 + 4 * 8)
    assert found["same"] and found["flag"] == 0
    notices = capsys.readouterr().err
    assert notices.count("differs from MATLAB's") == 1
    assert "does not draw gaplotrange" in notices
    assert "does not follow the option SelectionFcn" in notices


@pytest.mark.parametrize("solver", ["ode45", "ode23", "ode15s", "ode23s", "ode113"])
@pytest.mark.parametrize("span", ["[0 3]", "0:0.5:3"])
def test_ode_solver_follows_an_oscillator(solver, span):
    found = run_text(
        f"[t, y] = {solver}(@(t, y) [y(2); -y(1)], {span}, [0 1], odeset('RelTol', 1e-6));"
    )
    t = found["t"]
    assert (t[0, 0], t[-1, 0]) == (0, 3)
    np.testing.assert_allclose(found["y"], np.hstack([np.sin(t), np.cos(t)]), atol=1e-4)
