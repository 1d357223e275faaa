"""The classes that pickles of version 0.1.0 look for in modules that no longer exist."""

import importlib

_MOVED = {"Entrant": ("candidates", "Candidate"), "ScriptFile": ("script_file", "ScriptFile")}


def __getattr__(name: str) -> type:
    if name not in _MOVED:
        raise AttributeError(name)
    module, new_name = _MOVED[name]
    return getattr(importlib.import_module(f"nntoolbox.study.{module}"), new_name)
