"""What the writer knows about MATLAB's functions by name, and what it is told about the rest."""

from typing import Protocol


class LibraryFunction(Protocol):
    """A function that the runtime has."""

    @property
    def is_command(self) -> bool:
        """As a statement, it gives no ``ans``."""

    @property
    def keywords(self) -> frozenset[str]:
        """Which of ``nargout``, ``workspace`` and ``argument_names`` it takes."""

    @property
    def gives(self) -> str:
        """What its first output always is: "array", "network", or nothing in particular."""

    @property
    def is_toolbox(self) -> bool:
        """It belongs to the toolbox, so it keeps no hold of a network that it is given."""

    @property
    def has_value_alone(self) -> bool:
        """Its name alone may give a value, as ``pi`` and ``rand`` do."""


def names(text: str) -> frozenset[str]:
    """The words of a text."""
    return frozenset(text.split())


CONSTANTS = {"pi": "pi", "Inf": "inf", "inf": "inf", "NaN": "nan", "nan": "nan"}
# For these, "text" in double quotes means the same as 'text'.
TAKE_TEXT = names(
    """disp fprintf error warning title xlabel ylabel zlabel legend figure plot load save strcmp
    readtable readmatrix xlsread xlswrite csvread writematrix writetable fopen imread saveas"""
)
CALL_BY_NAME = names(
    "eval evalc evalin feval str2func cellfun arrayfun inline run fzero fminsearch fminbnd ga"
)
USE_HANDLE_TEXT = names("func2str vectorize formula save")
PROCESSING = names("mapminmax mapstd removeconstantrows removerows fixunknowns processpca")
EVALUATORS = names("eval evalc run")
CLEARERS = names("clear clearvars")
# Methods of cvpartition and inputParser, which read better as calls than as indices.
METHODS = names("test training addRequired addOptional addParameter addParamValue parse")
