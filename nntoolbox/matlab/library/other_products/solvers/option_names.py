"""Functions that scripts only name in options, as in ``gaoptimset('PlotFcns', @gaplotbestf)``."""

from nntoolbox.matlab.core import Value, builtin
from nntoolbox.messages import NotSupportedError


def _only_an_option(*_: Value) -> Value:
    """May be named in a solver's options. The solver says so if it does not follow it."""
    raise NotSupportedError("This function may be named in a solver's options, but not called.")


gaplotbestf = builtin(_only_an_option)
gaplotbestindiv = builtin(_only_an_option)
gaplotdistance = builtin(_only_an_option)
gaplotexpectation = builtin(_only_an_option)
gaplotrange = builtin(_only_an_option)
gaplotscores = builtin(_only_an_option)
gaplotscorediversity = builtin(_only_an_option)
gaplotselection = builtin(_only_an_option)
gaplotstopping = builtin(_only_an_option)
pswplotbestf = builtin(_only_an_option)
optimplotfval = builtin(_only_an_option)
optimplotx = builtin(_only_an_option)
selectionstochunif = builtin(_only_an_option)
selectionroulette = builtin(_only_an_option)
selectiontournament = builtin(_only_an_option)
selectionuniform = builtin(_only_an_option)
selectionremainder = builtin(_only_an_option)
crossoverscattered = builtin(_only_an_option)
crossoversinglepoint = builtin(_only_an_option)
crossovertwopoint = builtin(_only_an_option)
crossoverintermediate = builtin(_only_an_option)
crossoverheuristic = builtin(_only_an_option)
crossoverarithmetic = builtin(_only_an_option)
mutationgaussian = builtin(_only_an_option)
mutationuniform = builtin(_only_an_option)
mutationadaptfeasible = builtin(_only_an_option)
gacreationuniform = builtin(_only_an_option)
fitscalingrank = builtin(_only_an_option)
fitscalingprop = builtin(_only_an_option)
fitscalingtop = builtin(_only_an_option)
