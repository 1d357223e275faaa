"""``nntoolbox export``: write a saved network in a form that runs without nntoolbox."""

import argparse
import shlex
from pathlib import Path
from typing import Any

from nntoolbox import export
from nntoolbox.cli.saved_scaling import named_scaling, scalings_in, suggested_scaling
from nntoolbox.export.writer_support import is_an_export
from nntoolbox.files.matfiles import load, networks_in
from nntoolbox.messages import NotSupportedError, did_you_mean
from nntoolbox.values import Struct
from nntoolbox.values.networks import is_network

# For each suffix: the function that writes it, and how the result is used.
_FORMATS = {
    ".py": ("genFunction", "Its function {}(p) takes samples in columns."),
    ".m": ("to_matlab", "Its function {}(x) takes samples in columns."),
    ".c": ("to_c", "Its function {}(x, y) takes one sample."),
    ".xlsx": ("to_excel", "Type inputs on its first sheet."),
    ".tex": ("to_latex", "It has the equations and the weights."),
    ".onnx": ("to_onnx", "It takes samples in rows."),
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", help="a MAT-file that holds a network")
    parser.add_argument(
        "output",
        type=Path,
        help=f"the file to write. Its ending chooses the format: {', '.join(_FORMATS)}",
    )
    parser.add_argument("--name", help="export the network of this name, if the file holds several")
    scaling = parser.add_mutually_exclusive_group()
    scaling.add_argument(
        "--scaling",
        nargs="+",
        metavar="VARIABLE",
        help="include the scaling that the script did to the inputs and to the targets, as in "
        "`--scaling inputps outputps` or `--scaling minp,maxp mint,maxt`. "
        "Write `none` for a side that was not scaled",
    )
    scaling.add_argument(
        "--no-scaling", action="store_true", help="export the network alone, without that scaling"
    )
    parser.add_argument(
        "--float32", action="store_true", help="write C or ONNX in single precision"
    )
    parser.add_argument(
        "--force", action="store_true", help="replace the file even if it is not an earlier export"
    )


def execute(arguments: argparse.Namespace) -> int:
    output = arguments.output
    suffix = output.suffix.lower()
    if suffix not in _FORMATS:
        raise ValueError(f"The name {output} must end in one of {', '.join(_FORMATS)}.")
    if arguments.float32 and suffix not in (".c", ".onnx"):
        raise ValueError("--float32 is for ONNX and C. The other formats have double precision.")
    if output.is_file() and not (arguments.force or is_an_export(output)):
        raise FileExistsError(f"{output} exists and is not an earlier export. --force replaces it.")
    variables = load(arguments.file)
    name, net = _chosen_network(variables, arguments.file, arguments.name)

    options: dict[str, Any] = {"dtype": "float32"} if arguments.float32 else {}
    if arguments.scaling:
        options["scaling"] = named_scaling(variables, arguments.scaling)
    elif not arguments.no_scaling:
        found = scalings_in(variables)
        if words := suggested_scaling(found, net):
            raise ValueError(_question(arguments, list(found), words))
    writer, use = _FORMATS[suffix]
    getattr(export, writer)(net, output, force=arguments.force, **options)
    print(f"Wrote {name} to {output}. {use.format(output.stem)}")
    return 0


def _question(arguments: argparse.Namespace, found: list[str], words: list[str]) -> str:
    command = ["nntoolbox", "export", arguments.file, str(arguments.output)]
    command += ["--name", arguments.name] if arguments.name else []
    command += [f"--{flag}" for flag in ("float32", "force") if getattr(arguments, flag)]
    including = (
        "To include it, check that the inputs' scaling comes first, and type:\n"
        f"    {_typed([*command, '--scaling', *words])}\n"
    )
    if words == ["none", "none"]:
        including = "Its size fits neither the inputs nor the outputs, so it cannot be included.\n"
    elif any("," in word for word in words):
        including += "A minimum and a maximum then stand for premnmx, which scales to -1...1.\n"
    return (
        f"{arguments.file} also holds scaling ({' and '.join(found)}). If the script scaled its "
        "data so before training, the network alone gives wrong numbers for unscaled data.\n"
        f"{including}"
        "To export the network alone, type:\n"
        f"    {_typed([*command, '--no-scaling'])}"
    )


def _typed(words: list[str]) -> str:
    """A command as it is typed. Double quotes work in the shells of all systems."""
    return " ".join(word if shlex.quote(word) == word else f'"{word}"' for word in words)


def _chosen_network(variables: Any, file: str, name: str | None) -> tuple[str, Any]:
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
