"""Loops in translated scripts, beside GNU Octave, whose ``octave-cli`` must be on the path.

Each script times its own loop in CPU time, so start-up does not count. The two programs take turns,
and each one's figure is its best.
"""

import contextlib
import io
import shutil
import subprocess
import tempfile
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from benchmarks.timing import print_table
from nntoolbox.matlab.scripts import Script

_PASSES = 20_000  # the scripts' n
_TURNS = 5
_RUNS_IN_A_TURN = 3
_FUNCTIONS = {
    "blend": "function y = blend(a, b)\ny = 0.3*a + 0.7*b;\n",
    "squash": "function [y, slope] = squash(x)\ny = 1./(1 + exp(-x));\nslope = y.*(1 - y);\n",
    "bumps": "function z = bumps(x)\nz = 10*numel(x) + sum(x.^2 - 10*cos(2*pi*x));\n",
}
_STATEMENTS = {
    "scalar loop": "s = 0; for k = 1:4*n, s = s + k*0.5 - 1; if s > 1e6, s = 0; end, end",
    "scalar loop with functions": "s = 0; for k = 1:n, s = s + sin(k)^2/sqrt(k) + mod(k, 3); end",
    "`switch`": "s = 0; for k = 1:n, switch mod(k, 3), case 0, s = 1; case 1, s = 2; end, end",
    "`x(k) = ...`": "x = zeros(1, n); for k = 2:n, x(k) = 0.5*x(k-1) + 1; end",
    "`A(i,j) = ...`": "A = zeros(n/100, 100); for i = 1:n/100, for j = 1:100, A(i,j) = j; end, end",
    "`A(i,j,k) = ...`": "A = zeros(2, 3, n); for k = 1:n, A(2,1,k) = A(1,2,k) + k; end",
    "`A(k,:) = row`": "A = ones(n, 4); row = 1:4; for k = 1:n, A(k,:) = row; end",
    "`A(k,:) = A(k-1,:)*a + b`": "A = ones(n, 4); for k = 2:n, A(k,:) = A(k-1,:)*0.5 + 1; end",
    "`s.a = ...`": "s.a = 0; s.b = 2; for k = 1:n, s.a = s.a + s.b; end",
    "`s.x(k) = ...`": "s.x = zeros(1, n); for k = 1:n, s.x(k) = k; end",
    "`x(end+1) = k`": "x = []; for k = 1:n, x(end+1) = k; end",
    "`x = [x k]`": "x = []; for k = 1:n/2, x = [x k]; end",
    "`A = [A; row]`": "A = []; for k = 1:n/5, A = [A; k 2*k 3]; end",
    "`c{end+1} = k`": "c = {}; for k = 1:n/5, c{end+1} = k; end",
    "`s(end+1).a = k`": "s = []; for k = 1:n/10, s(end+1).a = k; s(end).b = 2*k; end",
    "function of scalars": "s = 0; for k = 1:n, s = blend(s, k); end",
    "function of 5 elements": "v = 1:5; for k = 1:n/2, [y, d] = squash(v); end",
    "anonymous function": "f = @(x) x^2 + 1; s = 0; for k = 1:n, s = s + f(k); end",
}
_PROGRAMS = {
    "back-propagation, by elements": """
        X = rand(4, 50); W = rand(6, 4); b = rand(6, 1); v = rand(6, 1);
        for epoch = 1:n/2000, for i = 1:50
            for j = 1:6, h(j) = 1/(1 + exp(-(W(j,:)*X(:,i) + b(j)))); end
            e = 1 - h*v;
            for k = 1:4, for j = 1:6, dW(j,k) = h(j)*(1 - h(j))*X(k,i)*e*v(j); end, end
            W = W + 0.01*dW;
        end, end""",
    "back-propagation, by vectors": """
        X = rand(4, 50); T = rand(2, 50); W = rand(6, 4); b = rand(6, 1); V = rand(2, 6);
        for epoch = 1:n/500, for i = 1:size(X, 2)
            x = X(:,i); h = 1./(1 + exp(-(W*x + b))); e = T(:,i) - V*h;
            d = (V'*e).*h.*(1 - h);
            V = V + 0.1*e*h'; W = W + 0.1*d*x'; b = b + 0.1*d; E(epoch) = sum(e.^2)/2;
        end, end""",
    "layers in cells": """
        W = {rand(3), rand(3), rand(3)}; a = cell(1, 4); a{1} = rand(3, 1);
        for pass = 1:n/10, for k = 1:length(W), a{k+1} = tanh(W{k}*a{k}); end, end""",
    "genetic search": """
        P = round(rand(20, 16));
        for generation = 1:n/400
            f = sum(P, 2); q = cumsum(f/sum(f));
            for i = 1:20
                a = find(q >= rand, 1); b = ceil(rand*20); cut = randi(15);
                child = [P(a,1:cut) P(b,cut+1:end)];
                if rand < 0.3, m = randi(16); child(m) = 1 - child(m); end
                N(i,:) = child;
            end
            P = N;
        end""",
    "particle swarm, in rows": """
        P = rand(20, 5); V = rand(20, 5); G = P; z = P(1,:); f = 999*ones(1, 20);
        for step = 1:n/400, for j = 1:20
            V(j,:) = 0.7*V(j,:) + 1.5*rand*(G(j,:) - P(j,:)) + 1.5*rand*(z - P(j,:));
            V(j,find(V(j,:) > 1)) = 1; V(j,V(j,:) < -1) = -1;
            P(j,:) = P(j,:) + V(j,:); cost = bumps(P(j,:));
            if cost < f(j), f(j) = cost; G(j,:) = P(j,:); end
            [least, i] = min(f); z = G(i,:);
        end, end""",
    "particle swarm, in structures": """
        for i = 1:20
            p(i).x = rand(1, 5); p(i).v = zeros(1, 5); p(i).best.x = p(i).x; p(i).best.cost = 999;
        end
        g = p(1).best; costOf = @(x) bumps(x);
        for step = 1:n/400, for i = 1:20
            p(i).v = 0.7*p(i).v + rand(1, 5).*(p(i).best.x - p(i).x) + rand(1, 5).*(g.x - p(i).x);
            p(i).v = min(max(p(i).v, -1), 1); p(i).x = p(i).x + p(i).v; cost = costOf(p(i).x);
            if cost < p(i).best.cost, p(i).best.x = p(i).x; p(i).best.cost = cost; end
            if cost < g.cost, g = p(i).best; end
        end, end""",
    "distances between rows": """
        m = round(sqrt(n/5)); X = rand(m, 3); D = zeros(m);
        for i = 1:m, for j = 1:m, D(i,j) = sqrt(sum((X(i,:) - X(j,:)).^2)); end, end""",
    "windows of a series": """
        x = rand(1, n/5 + 4); for i = 1:n/5, P(:,i) = x(i:i+3)'; T(i) = mean(x(i:i+4)); end""",
    "confusion matrix": """
        Y = rand(4, n/5); t = randi(4, 1, n/5); C = zeros(4);
        for k = 1:length(t), [top, c] = max(Y(:,k)); C(t(k),c) = C(t(k),c) + 1; end""",
}


def _printed_in_octave(script: Path) -> str:
    command = ["octave-cli", "--quiet", "--norc", script.name]
    done = subprocess.run(command, cwd=script.parent, check=True, capture_output=True, text=True)
    return done.stdout


def _printed_here(script: Path) -> str:
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        Script(script).run()
    return printed.getvalue()


def _rows(workloads: Mapping[str, str], folder: Path) -> Iterator[list[Any]]:
    script = folder / "timed.m"
    for name, code in workloads.items():
        run = f"clear; n = {_PASSES}; t0 = cputime;\n{code}\nfprintf('%.6f ', cputime - t0);\n"
        script.write_text(run * _RUNS_IN_A_TURN)
        turns = [(_printed_in_octave(script), _printed_here(script)) for _ in range(_TURNS)]
        theirs, ours = (min(map(float, "".join(each).split())) for each in zip(*turns, strict=True))
        yield [name, 1e3 * theirs, 1e3 * ours, f"**{theirs / ours:.1f}×**"]


def main() -> None:
    if not shutil.which("octave-cli"):
        print("\nOctave is not installed, so scripts are not timed.")
        return
    with tempfile.TemporaryDirectory() as folder:
        for name, text in _FUNCTIONS.items():
            Path(folder, f"{name}.m").write_text(text)
        for title, workloads in ("One statement", _STATEMENTS), ("Small programs", _PROGRAMS):
            header = ["loop", "Octave", "nntoolbox", "lead"]
            print_table(f"{title} in a loop, in ms", header, _rows(workloads, Path(folder)))
