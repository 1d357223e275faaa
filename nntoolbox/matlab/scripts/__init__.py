"""Translating and running ``.m`` files."""

from nntoolbox.matlab.scripts.reports import ScriptFailure
from nntoolbox.matlab.scripts.runner import Script, run_text

__all__ = ["Script", "ScriptFailure", "run_text"]
