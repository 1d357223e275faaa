"""Faster code for the common networks. The tests compare it with the general network.

`single_layer` stands in for the general network, and finds the winners of a batch with
`nearest_neighbour`. `error_correction`, `competitive_learning` and `long_batch` are tight loops,
which stand in for the driver's loop over the samples. Each file says what it gains.
"""
