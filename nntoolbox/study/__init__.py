"""Questions about trained networks, most of which take many training runs to answer.

reproduce_figure.py              `reproduce`: which random start gave a published number?
published.py, printed.py         the number that is sought, and those that a script prints
search.py, script_runs.py        the search, and one run of it
reproduction.py                  its result
compare_trainers.py              `compare`: which trainer or size is better, over many starts?
candidates.py, sweep.py          the networks that it trains, and training them
data_division.py, table_data.py  their data
comparison.py                    its result, with summary.py, summary_table.py and curves.py
growth.py                        `grow`: how small may the network be?
input_importance.py              `importance`: which inputs matter?
connection_weights.py            its measures that read the weights
sensitivity.py                   its measures that run the network
importance_result.py             its result
workers.py, script_file.py       sharing the runs among processes
scores.py, text_tables.py        measures of error, and printed tables
thesis.py                        the runs of ``nntoolbox replay``
old_pickles.py                   names that old pickles need
"""

import sys as _sys

import lazy_loader as _lazy_loader

from nntoolbox.study import old_pickles as _old_pickles

__getattr__, __dir__, __all__ = _lazy_loader.attach_stub(__name__, __file__)

# Pickles of version 0.1.0 name two modules that have since been renamed.
_sys.modules[f"{__name__}.entrants"] = _sys.modules[f"{__name__}.subjects"] = _old_pickles
