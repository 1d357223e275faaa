"""What the writers share: the file, the function's name, and the header."""

import os
import re
import unicodedata
import zipfile
from collections.abc import Callable
from pathlib import Path

import numpy as np
from numpy.typing import DTypeLike

from nntoolbox.export.plan import Plan

File = str | os.PathLike[str]
SIGNATURE = "Exported by nntoolbox"
_NUMBERS_PER_LINE = 4


def is_an_export(path: Path) -> bool:
    """Whether nntoolbox wrote this file, or it is empty."""
    if zipfile.is_zipfile(path):
        # A spreadsheet program drops the comment when it saves, which protects what was typed.
        with zipfile.ZipFile(path) as archive:
            return archive.comment == SIGNATURE.encode()
    with path.open("rb") as file:
        start = file.read(200)
    if path.suffix.lower() == ".onnx":  # which names its producer in its first bytes
        return not start or b"nntoolbox" in start[:24]
    return not start or SIGNATURE.encode() in start


def target_file(path: File, suffix: str, force: bool, caller: str) -> Path:
    """The file to write. It may replace an earlier export, and nothing else unless forced."""
    target = Path(path)
    if target.suffix.lower() != suffix:
        target = target.with_name(target.name + suffix)
    if target.is_file() and not (force or is_an_export(target)):
        raise FileExistsError(
            f"{caller}: {target} exists and is not an earlier export, so it is left as it is. "
            "Choose another name, or move that file away."
        )
    return target


def function_name(
    target: Path, language: str, is_usable: Callable[[str], bool], caller: str
) -> str:
    """The name of the exported function, which is that of its file."""
    name = target.stem
    if is_usable(name) and unicodedata.normalize("NFKC", name) == name:
        return name
    mended = re.sub(r"\W+", "_", name, flags=re.ASCII).strip("_")
    if not is_usable(mended):
        mended = f"net_{mended}".rstrip("_")
    raise ValueError(
        f"{caller}: the function takes the name of its file, and {name!r} cannot be its name in "
        f"{language}. Use, for example, '{mended}{target.suffix}'."
    )


def header(plan: Plan, entry: str, first_index: int) -> list[str]:
    """The lines of a comment that says what an export holds. `entry` spells x(1), given x and 1."""
    lines = [f"{SIGNATURE}: a neural network.", *plan.description]
    for letter, side, names in ("x", "input", plan.input_names), ("y", "output", plan.output_names):
        for place, name in enumerate(names):
            if name != f"{side} {place + 1}":
                # Without line breaks, and inside quotes, a name cannot end the comment.
                lines.append(f'{entry.format(letter, place + first_index)} is "{one_line(name)}"')
    return lines


def plus(number: float, spell: Callable[[float], str] = repr) -> str:
    """The end of a sum that adds this number, which is nothing for zero."""
    if not number:
        return ""
    sign = "+" if number > 0 else "-"
    return f" {sign} {spell(abs(number))}"


def one_line(text: str) -> str:
    return "".join(character if character.isprintable() else " " for character in text)


def in_lines(numbers: list[str], separator: str) -> list[str]:
    """Numbers, a few on each line."""
    starts = range(0, len(numbers), _NUMBERS_PER_LINE)
    return [separator.join(numbers[start : start + _NUMBERS_PER_LINE]) for start in starts]


def is_single(dtype: DTypeLike, caller: str) -> bool:
    """Whether a format is to have single precision in place of double."""
    if np.dtype(dtype) not in (np.float32, np.float64):
        raise ValueError(f'{caller}: dtype must be "float64" or "float32", not {dtype!r}.')
    return np.dtype(dtype) == np.float32
