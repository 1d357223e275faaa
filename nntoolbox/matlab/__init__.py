"""What a ported script imports: MATLAB's arrays, its base functions and its graphics.

Every function goes by MATLAB's name and follows MATLAB's rules. Each loads on first use.

>>> from nntoolbox.matlab import array, disp, end, horzcat
>>> x = array([10, 20, 30])
>>> disp(horzcat(x[2:end], 40))
    20    30    40
"""

import importlib
from typing import Any

# What translated code uses besides MATLAB's functions, with the module that defines each.
_SUPPORT = {
    "core.array": ("Array",),
    "core.conversion": ("is_true",),
    "core.display": ("show",),
    "support.loops": ("span",),
    "core.subscripts": ("end",),
    "support.variables": (
        *("array", "cell_of", "copy", "existing", "matches", "spread", "unassigned", "value_of"),
        *("is_false_scalar", "is_true_scalar"),
    ),
    "support.editing": ("distribute", "edit", "places"),
    "support.user_functions": (
        "file_functions",
        "function",
        "handle",
        "local_function",
        "on_path",
        "script",
        "unknown",
    ),
    "support.exceptions": ("ScriptError", "caught"),
    "support.workspace": (
        *("Workspace", "link_globals", "shared"),
        *("if_assigned", "keep_answer", "reserve_names"),
    ),
    "support.open_workspace": ("OpenWorkspace", "shown"),
    "support.exported_functions": ("exported",),
    "support.startup": ("start_script",),
}
_HOMES = {name: module for module, names in _SUPPORT.items() for name in names}


def __getattr__(name: str) -> Any:
    from nntoolbox.matlab.core.library_calls import lookup
    from nntoolbox.matlab.core.registry import entries

    if name in _HOMES:
        value = getattr(importlib.import_module(f"{__name__}.{_HOMES[name]}"), name)
    elif not name.startswith("_") and name.rstrip("_") in entries():
        value = lookup(name.rstrip("_"))
    else:
        raise AttributeError(f"nntoolbox.matlab has no function {name!r}.")
    globals()[name] = value
    return value


def __dir__() -> list[str]:
    from nntoolbox.matlab.core.registry import entries

    return sorted({*_HOMES, *entries()})
