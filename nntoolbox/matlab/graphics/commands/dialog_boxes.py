"""Windows that would wait for a person. A script runs on without them."""

from nntoolbox.matlab.core import Value, command
from nntoolbox.matlab.graphics.current_figure import new_figure
from nntoolbox.matlab.graphics.objects.graphics_object import Handle
from nntoolbox.matlab.graphics.objects.property_values import joined_lines
from nntoolbox.messages import NotSupportedError, notice


@command
def waitbar(_share: Value, *arguments: Value) -> Value:
    """Show nothing, and return a window that can be updated and closed."""
    given = arguments and isinstance(arguments[0], Handle)
    return arguments[0] if given else new_figure()


@command
def msgbox(message: Value = "", *_: Value) -> Value:
    """Print the message on standard error."""
    notice("message box: " + joined_lines(message))
    return new_figure()


warndlg = command(msgbox)
errordlg = command(msgbox)
helpdlg = command(msgbox)


@command
def waitforbuttonpress() -> float:
    """Go on at once, as if a key had been pressed."""
    return 1.0


@command
def ginput(*_: Value) -> Value:
    """Refused: nobody is there to click."""
    raise NotSupportedError(
        "ginput is not supported: figures are drawn when the script ends, so there is nothing to "
        "click. Write the coordinates into the script."
    )
