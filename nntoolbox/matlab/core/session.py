"""A short name for the script's part of whichever session is current."""

from typing import Any, cast

from nntoolbox.session import ScriptState, current_session


class _CurrentScriptState:
    __slots__ = ()

    def __getattribute__(self, name: str) -> Any:
        return getattr(current_session().script, name)

    def __setattr__(self, name: str, value: object) -> None:
        setattr(current_session().script, name, value)


session = cast(ScriptState, _CurrentScriptState())
