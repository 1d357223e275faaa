"""The functions that a network names, in the forms that users call directly.

transfer.py              `tansig` and the other transfer functions
transfer_derivatives.py  `dtansig` and its relatives
transfer_calls.py        the call forms that those two files share
weight_functions.py      `dist`, `netsum` and their relatives
performance.py           `mse` and the other measures of error
learning.py              `learnp` and the other learning functions
learning_rules.py        their parameters
learning_help.py         their help texts
competitive_weights.py   initial weights for competitive networks
topologies.py            where the neurons of a map lie
"""
