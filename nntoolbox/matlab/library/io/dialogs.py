"""Windows that ask a person something. A run has nobody to ask, so each says what to write."""

from collections.abc import Callable

from nntoolbox.matlab.core import Value, builtin
from nntoolbox.messages import NotSupportedError


def _refusal(name: str, instead: str) -> Callable[..., None]:
    def refuse(*_arguments: Value) -> None:
        """Not supported: it needs a person to answer."""
        raise NotSupportedError(
            f"{name} is not supported: it opens a window and waits for a person. "
            f"Write the answer in the script instead, as in: {instead}"
        )

    return refuse


uigetfile = builtin(_refusal("uigetfile", "file = 'data.xlsx'; folder = '';"))
uiputfile = builtin(_refusal("uiputfile", "file = 'result.mat'; folder = '';"))
uigetdir = builtin(_refusal("uigetdir", "folder = 'images';"))
imgetfile = builtin(_refusal("imgetfile", "file = 'photo.png';"))
uiimport = builtin(_refusal("uiimport", "data = readmatrix('data.csv');"))
uiopen = builtin(_refusal("uiopen", "load('data.mat');"))
uisave = builtin(_refusal("uisave", "save('result.mat');"))
inputdlg = builtin(_refusal("inputdlg", "answer = {'10'};"))
questdlg = builtin(_refusal("questdlg", "answer = 'Yes';"))
listdlg = builtin(_refusal("listdlg", "choice = 1;"))
menu = builtin(_refusal("menu", "choice = 1;"))
