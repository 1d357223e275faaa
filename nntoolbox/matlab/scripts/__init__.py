"""Translating and running ``.m`` files."""

from nntoolbox.matlab.scripts.runner import Script, ScriptFailure, run_text

__all__ = ["Script", "ScriptFailure", "run_text"]
