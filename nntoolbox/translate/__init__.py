"""Translating MATLAB scripts into Python that runs on ``nntoolbox.matlab``.

This package turns text into text. It is told which functions the runtime has.
"""

from nntoolbox.translate.module import Translation, translate, translate_fragment
from nntoolbox.translate.problems import Finding, ScriptSyntaxError
from nntoolbox.translate.program import Source

__all__ = [
    "Finding",
    "ScriptSyntaxError",
    "Source",
    "Translation",
    "translate",
    "translate_fragment",
]
