"""The toolbox's functions that need more than their arguments passed on."""

from pathlib import PureWindowsPath

import nntoolbox
from nntoolbox.matlab.core import Value, as_text, command
from nntoolbox.matlab.core.library_calls import lookup
from nntoolbox.matlab.core.session import session
from nntoolbox.messages import NotSupportedError, notice


@command
def rng(*arguments: Value) -> Value:
    """Seed the generator or, without arguments, give its state."""
    return nntoolbox.rng(*arguments, nargout=1)


@command
def genFunction(net: Value, file: Value = "neural_function", *options: Value) -> None:
    """Write the network as a function file that needs no toolbox."""
    from nntoolbox.export.matlab import to_matlab
    from nntoolbox.export.python import file_among_options
    from nntoolbox.matlab.library.io.paths import file_to_write

    name = str(file_among_options(as_text(file), options)).removesuffix(".m")
    if session.writes_files:
        try:
            to_matlab(net, file_to_write(name, ".m"))
        except (FileExistsError, NotSupportedError) as refusal:  # the rest of the script can run
            notice(f"genFunction wrote no file. {str(refusal).removeprefix('to_matlab: ')}")
    # The script may go on to call the function that it has made.
    kept, simulate = net.copy(), lookup("sim")

    def generated(*arguments: Value, nargout: int = 1) -> Value:
        return simulate(kept, *arguments, nargout=nargout)

    session.functions[PureWindowsPath(name).name] = generated
