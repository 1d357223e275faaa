"""The toolbox's functions that need more than their arguments passed on."""

import nntoolbox
from nntoolbox.matlab.core import Value, as_text, command
from nntoolbox.matlab.core.session import session


@command
def rng(*arguments: Value) -> Value:
    """Seed the generator or, without arguments, give its state."""
    return nntoolbox.rng(*arguments, nargout=1)


@command
def genFunction(net: Value, file: Value = "neural_function", *options: Value) -> None:
    """Write the network as a Python module, where MATLAB writes a function file."""
    from nntoolbox.matlab.library.io.paths import file_to_write

    if session.writes_files:
        nntoolbox.genFunction(net, file_to_write(as_text(file)).with_suffix(".py"))
