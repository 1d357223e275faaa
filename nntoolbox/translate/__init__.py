"""Translating MATLAB scripts into Python that runs on ``nntoolbox.matlab``.

This package turns text into text. It is told which functions the runtime has.

parsing          reads MATLAB text into a syntax tree
analysis         finds the files that a script calls, and proves facts about its variables
release_choice   judges which MATLAB the script was written for
writing          writes the Python
problems         defines the errors and findings that all four report
"""

from nntoolbox.translate.analysis.program import Source
from nntoolbox.translate.problems import Finding, ScriptSyntaxError
from nntoolbox.translate.writing.python_file import Translation, translate, translate_fragment

__all__ = [
    "Finding",
    "ScriptSyntaxError",
    "Source",
    "Translation",
    "translate",
    "translate_fragment",
]
