"""Translating and running ``.m`` files.

runner                              `Script`, where to start reading
command_window                      the workspace in which the translated code runs
folders, files_on_path              finding called files, before and during the run
live_scripts, data_files            reading ``.mlx`` files, and the data of ``--load``
release_evidence                    what a data file shows of the script's release
check, check_networks, uncompared   what ``nntoolbox check`` reports
error_reports                       errors and warnings, with the MATLAB line that caused them
"""

from nntoolbox.matlab.scripts.error_reports import ScriptFailure
from nntoolbox.matlab.scripts.runner import Script, run_text

__all__ = ["Script", "ScriptFailure", "run_text"]
