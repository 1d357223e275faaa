"""The toolbox's functions that need more than their arguments passed on."""

from pathlib import PureWindowsPath

import nntoolbox
from nntoolbox.matlab.core import Value, as_text, command
from nntoolbox.matlab.core.registry import lookup
from nntoolbox.matlab.core.session import session
from nntoolbox.messages import notice


@command
def rng(*arguments: Value) -> Value:
    """Seed the generator or, without arguments, give its state."""
    return nntoolbox.rng(*arguments, nargout=1)


@command
def genFunction(net: Value, file: Value = "neural_function", *options: Value) -> None:
    """Write the network as a Python module, where MATLAB writes a function file."""
    from nntoolbox.matlab.library.io.paths import file_to_write

    if as_text(file).lower() in ("matrixonly", "showlinks") and len(options) % 2:
        file = "neural_function"
    if session.writes_files:
        try:
            nntoolbox.genFunction(net, file_to_write(as_text(file).removesuffix(".m"), ".py"))
        except FileExistsError as refusal:  # the script named a .m file, so it is not at fault
            notice(str(refusal))
    # The script may go on to call the function that it has made.
    kept, simulate = net.copy(), lookup("sim")
    session.functions[PureWindowsPath(as_text(file)).stem] = lambda x, *_: simulate(kept, x)
