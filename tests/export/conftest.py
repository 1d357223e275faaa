"""Run each kind of export with the program that its user would have."""

import ctypes
import runpy
import shutil
import subprocess

import numpy as np
import onnx
import onnxruntime
import openpyxl
import pytest

from nntoolbox import export
from nntoolbox.matlab.scripts import Script


def program(*names):
    """The first of these programs that is installed, or a skip."""
    found = next(filter(None, map(shutil.which, names)), None)
    if found is None:
        pytest.skip(f"{names[0]} is not installed")
    return found


def run(folder, *command):
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=240)
    assert done.returncode == 0, done.stdout[-3000:] + done.stderr


def with_numpy(cases, folder, **options):
    for net, p in cases:
        export.genFunction(net, folder / "model.py", **options)
        yield runpy.run_path(str(folder / "model.py"))["model"](p)


def with_onnx(cases, folder, **options):
    for net, p in cases:
        model = export.to_onnx(net, folder / "model.onnx", **options)
        onnx.checker.check_model(model, full_check=True)
        yield onnxruntime.InferenceSession(folder / "model.onnx").run(None, {"input": p.T})[0].T


def with_c(cases, folder, dtype="float64", **options):
    compiler = program("gcc", "clang", "cc")
    for number, (net, _) in enumerate(cases):
        export.to_c(net, folder / f"model{number}.c", dtype, **options)
    includes = (f'#include "model{number}.c"\n' for number in range(len(cases)))
    (folder / "all.c").write_text("".join(includes))
    strict = ["-std=c99", "-pedantic", "-Wall", "-Wextra", "-Wdouble-promotion", "-Werror"]
    library = folder / f"{dtype}.so"
    run(folder, compiler, *strict, "-shared", "-fPIC", "all.c", "-o", library, "-lm")
    for number, (net, p) in enumerate(cases):
        function = ctypes.CDLL(str(library))[f"model{number}"]
        x, y = np.ascontiguousarray(p.T, dtype), np.zeros((p.shape[1], len(net(p))), dtype)
        for inputs, outputs in zip(x, y, strict=True):
            function(inputs.ctypes, outputs.ctypes)
        yield y.T.astype(float)


def with_octave(cases, folder, **options):
    octave, lines = program("octave-cli", "octave"), []
    for number, (net, p) in enumerate(cases):
        export.to_matlab(net, folder / f"model{number}.m", **options)
        np.savetxt(folder / f"p{number}.txt", p)
        lines.append(f"y = model{number}(load('p{number}.txt'));")
        lines.append(f"save('-ascii', '-double', 'y{number}.txt', 'y');")
    (folder / "all_models.m").write_text("\n".join(lines))
    run(folder, octave, "--no-gui", "--quiet", "all_models.m")
    return [np.loadtxt(folder / f"y{number}.txt", ndmin=2) for number in range(len(cases))]


def with_our_own_runner(cases, folder, **options):
    for number, (net, p) in enumerate(cases):
        export.to_matlab(net, folder / f"model{number}.m", **options)
        (folder / "main.m").write_text(f"y = model{number}(p);")
        yield np.atleast_2d(Script(folder / "main.m").run({"p": p})["y"])


def with_libreoffice(cases, folder, **options):
    office, names = program("soffice", "libreoffice"), []
    for number, (net, p) in enumerate(cases):
        names.append(f"model{number}.xlsx")
        export.to_excel(net, folder / names[-1], p, **options)
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    run(folder, office, profile, "--headless", "--convert-to", "xlsx", "--outdir", "out", *names)
    for name, (_, p) in zip(names, cases, strict=True):
        sheet = openpyxl.load_workbook(folder / "out" / name, data_only=True).worksheets[0]
        rows = sheet.iter_rows(2, 1 + p.shape[1], 1 + len(p), values_only=True)
        yield np.array(
            [[np.nan if isinstance(y, str) else y for y in row] for row in rows], float
        ).T


@pytest.fixture(
    params=[with_numpy, with_onnx, with_c, with_octave, with_our_own_runner, with_libreoffice]
)
def outputs_of(request, tmp_path, monkeypatch):
    """Gives the outputs of exports, for a list of networks with their inputs."""
    monkeypatch.setattr("nntoolbox.export.excel.ROWS", 1)
    return lambda cases, **options: list(request.param(cases, tmp_path, **options))


@pytest.fixture
def in_single_precision(tmp_path):
    return lambda cases: list(with_c(cases, tmp_path, "float32"))


@pytest.fixture
def typeset(tmp_path):
    return lambda name: run(tmp_path, program("pdflatex"), "-halt-on-error", name)
