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
        """ "array" or "network" if its first output is always that, and otherwise nothing."""

    @property
    def is_toolbox(self) -> bool:
        """It belongs to the toolbox, so it keeps no hold of a network that it is given."""


def _names(text: str) -> frozenset[str]:
    return frozenset(text.split())


CONSTANTS = {"pi": "pi", "Inf": "inf", "inf": "inf", "NaN": "nan", "nan": "nan"}
ALWAYS_NUMBERS = _names("numel length ndims nnz norm toc cputime mse sse sumsqr height width")
NUMBERS_WITHOUT_ARGUMENTS = _names("rand randn eps realmax realmin")
ALWAYS_TRUTHS = _names(
    """isempty isequal ischar iscell isstruct isnumeric islogical isa isscalar isvector isreal
    isrow iscolumn iscellstr feof"""
)
SCALAR_FROM_SCALARS = _names(
    """abs sqrt exp log log2 log10 sin cos tan asin acos atan atan2 sinh cosh tanh sind cosd tand
    floor ceil round fix mod rem sign max min double power factorial tansig logsig purelin"""
)
# These may hand back a function handle or a network that they were given.
GIVE_ANYTHING = _names(
    "getfield feval deal eval evalin load importdata horzcat vertcat cat get containers subsref"
)
GIVE_HANDLES = _names("str2func inline")
# For these, "text" in double quotes means the same as 'text'.
TAKE_TEXT = _names(
    """disp fprintf error warning title xlabel ylabel zlabel legend figure plot load save strcmp
    readtable readmatrix xlsread xlswrite csvread writematrix writetable fopen imread saveas"""
)
CALL_BY_NAME = _names(
    "eval evalc evalin feval str2func cellfun arrayfun inline run fzero fminsearch fminbnd ga"
)
EVALUATORS = _names("eval evalc run")
CLEARERS = _names("clear clearvars")
# Names of functions that data files often give to their variables.
LIKELY_VARIABLES = _names(
    "input error test train training class power load year month day date time range image text"
)
