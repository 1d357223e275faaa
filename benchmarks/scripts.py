"""Time translated scripts beside GNU Octave, and the start-up of ``nntoolbox run``.

Run as ``python benchmarks/scripts.py``. Octave's ``octave-cli`` must be on the path. A loop's
figure is the least CPU time of several runs, measured inside the script, so no start-up counts.
"""

import argparse
import contextlib
import io
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from nntoolbox.matlab.scripts import Script

EXAMPLES = Path(__file__).resolve().parent.parent / "matlab_examples"
FUNCTIONS = {
    "blend": "function y = blend(a, b)\ny = 0.3*a + 0.7*b;\n",
    "squash": "function [y, slope] = squash(x)\ny = 1./(1 + exp(-x));\nslope = y.*(1 - y);\n",
}
WORKLOADS = {
    "scalar loop": "s = 0; for k = 1:4*n, s = s + k*0.5 - 1; if s > 1e6, s = 0; end, end",
    "scalar loop, state from rand": "x = rand; for k = 1:4*n, x = 3.7*x*(1 - x); end",
    "scalar loop, with functions": "s = 0; for k = 1:n, s = s + sin(k)^2/sqrt(k) + mod(k, 3); end",
    "indexed assignment, vector": "x = zeros(1, n); for k = 2:n, x(k) = 0.5*x(k-1) + 1; end",
    "indexed assignment, matrix": (
        "m = round(sqrt(n)); A = zeros(m); for i = 1:m, for j = 1:m, A(i,j) = i + j; end, end"
    ),
    "indexed assignment, rows": "A = ones(n, 4); for k = 2:n, A(k,:) = A(k-1,:)*0.5 + 1; end",
    "indexed assignment, field": "s.x = zeros(1, n); for k = 1:n, s.x(k) = k; end",
    "growing by index": "x = []; for k = 1:n, x(end+1) = k; end",
    "growing by brackets": "x = []; for k = 1:n/2, x = [x k]; end",
    "growing by rows": "A = []; for k = 1:n/5, A = [A; k 2*k 3]; end",
    "growing a cell": "c = {}; for k = 1:n/5, c{end+1} = k; end",
    "small function, scalars": "s = 0; for k = 1:n, s = blend(s, k); end",
    "small function, vectors": "v = 1:5; for k = 1:n/2, [y, d] = squash(v); end",
    "anonymous function": "f = @(x) x^2 + 1; s = 0; for k = 1:n, s = s + f(k); end",
}


def seconds_in_octave(script: Path) -> float:
    command = ["octave-cli", "--quiet", "--norc", script.name]
    return float(subprocess.run(command, cwd=script.parent, capture_output=True, text=True).stdout)


def seconds_here(script: Path) -> float:
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        Script(script).run()
    return float(printed.getvalue())


def compare_loops(size: int, repeats: int) -> None:
    print(f"{'workload':32}{'Octave, s':>11}{'nntoolbox, s':>14}{'times as fast':>15}")
    with tempfile.TemporaryDirectory() as folder:
        for name, text in FUNCTIONS.items():
            Path(folder, f"{name}.m").write_text(text)
        script = Path(folder, "timed.m")
        for name, code in WORKLOADS.items():
            script.write_text(f"n = {size}; t0 = cputime;\n{code}\nfprintf('%.6f', cputime - t0);")
            theirs, ours = (
                min(measure(script) for _ in range(repeats))
                for measure in (seconds_in_octave, seconds_here)
            )
            print(f"{name:32}{theirs:11.3f}{ours:14.3f}{theirs / ours:15.1f}")


def seconds_of_command(arguments: tuple[str, ...], cache: str) -> float:
    """Wall time with cached bytecode, as an installed package has."""
    environment = {**os.environ, "PYTHONPYCACHEPREFIX": cache, "PYTHONDONTWRITEBYTECODE": ""}
    start = time.perf_counter()
    subprocess.run([sys.executable, *arguments], check=True, capture_output=True, env=environment)
    return time.perf_counter() - start


def compare_start_up(repeats: int, cache: str) -> None:
    print(f"\n{'nntoolbox run':32}{'numpy, s':>11}{'run, s':>14}{'ratio':>15}")
    for script in sorted(EXAMPLES.glob("appendix*.m")):
        commands = (("-c", "import numpy"), ("-m", "nntoolbox", "run", str(script)))
        times = [[seconds_of_command(each, cache) for each in commands] for _ in range(3 * repeats)]
        numpy, ours = map(min, zip(*times, strict=True))
        print(f"{script.name:32}{numpy:11.3f}{ours:14.3f}{ours / numpy:15.1f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--size", type=int, default=100_000, help="passes of a typical loop")
    parser.add_argument("--repeats", type=int, default=3)
    arguments = parser.parse_args()
    if shutil.which("octave-cli"):
        compare_loops(arguments.size, arguments.repeats)
    else:
        print("Octave is not installed, so the loops are not compared.")
    with tempfile.TemporaryDirectory() as cache:
        compare_start_up(arguments.repeats, cache)


if __name__ == "__main__":
    main()
