"""``nntoolbox export``: convert a saved network to ONNX or to a NumPy module."""

import argparse
from pathlib import Path
from typing import Any

from nntoolbox.messages import did_you_mean

_SUFFIXES = (".onnx", ".py")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", help="a MAT-file that holds a network")
    parser.add_argument("output", type=Path, help="model.onnx, or model.py for a NumPy module")
    parser.add_argument("--name", help="which network, if the file holds several")
    parser.add_argument("--float32", action="store_true", help="single precision, for ONNX")
    parser.add_argument("--force", action="store_true", help="replace a file that is no export")


def execute(arguments: argparse.Namespace) -> int:
    from nntoolbox.export import genFunction, to_onnx

    output = arguments.output
    suffix = output.suffix.lower()
    if suffix not in _SUFFIXES:
        raise ValueError(f"The name {output} must end in .onnx, or in .py for a NumPy module.")
    if arguments.float32 and suffix != ".onnx":
        raise ValueError("--float32 is for ONNX. A NumPy module always has double precision.")
    if output.is_file() and not (arguments.force or _is_an_export(output)):
        raise FileExistsError(f"{output} exists and is not an earlier export. --force replaces it.")
    name, net = _chosen_network(arguments.file, arguments.name)
    if suffix == ".onnx":
        to_onnx(net, output, "float32" if arguments.float32 else "float64")
        print(f"Wrote {name} to {output}. It takes samples in rows.")
    else:
        genFunction(net, output, force=arguments.force)
        print(f"Wrote {name} to {output}. Its function {output.stem}(p) takes samples in columns.")
    return 0


def _is_an_export(path: Path) -> bool:
    from nntoolbox.export.python import is_an_export

    if path.suffix.lower() != ".onnx":
        return is_an_export(path)
    with path.open("rb") as file:
        start = file.read(24)  # an ONNX file names its producer in its first bytes
    return not start or b"nntoolbox" in start


def _chosen_network(file: str, name: str | None) -> tuple[str, Any]:
    from nntoolbox.files.matfiles import load, networks_in
    from nntoolbox.messages import NotSupportedError
    from nntoolbox.toolbox.model.core import is_network
    from nntoolbox.values import Struct

    variables = load(file)
    networks = networks_in(variables) if isinstance(variables, Struct) else {}
    if not networks:
        raise ValueError(f"{file} holds no network. `nntoolbox show` lists what it holds.")
    listed = ", ".join(networks)
    if name is None and len(networks) > 1:
        raise ValueError(f"{file} holds several networks ({listed}). Choose one with --name.")
    name = next(iter(networks)) if name is None else name
    if name not in networks:
        raise ValueError(
            f"{file} has no network {name!r}, only {listed}.{did_you_mean(name, networks)}"
        )
    net: Any = networks[name]
    if not is_network(net):
        raise NotSupportedError(f"Cannot export {net.reason}")
    return name, net
