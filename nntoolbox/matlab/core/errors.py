"""Errors that a script can raise and catch."""

TOO_FEW_INPUTS = "Not enough input arguments."
TOO_MANY_INPUTS = "Too many input arguments."
TOO_MANY_OUTPUTS = "Too many output arguments."


class MatlabError(Exception):
    """An error in a script, with the identifier that ``catch`` reads."""

    undefined_name = ""  # which may be a variable that the user should have supplied

    def __init__(self, message: str, identifier: str = "") -> None:
        super().__init__(message)
        self.message = message
        self.identifier = identifier


class NoValueError(MatlabError):
    """A variable or a parameter was read before it had a value."""

    def __init__(self, message: str = "") -> None:
        usual = f"{TOO_FEW_INPUTS} A variable was used before it was given a value."
        super().__init__(message or usual)


class MissingFieldError(MatlabError, AttributeError):
    """A field was read that the value does not have."""


def undefined(name: str, hint: str = "") -> MatlabError:
    """The error for a name that is neither a variable nor a function."""
    error = MatlabError(
        f"Undefined function or variable '{name}'.{hint}", "MATLAB:UndefinedFunction"
    )
    error.undefined_name = name
    return error
