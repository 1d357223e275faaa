"""The three kinds of function in a layer, each with its derivative.

A layer computes a = transfer(net_input(weight_function(W, p), ..., bias)). Each module has a
constant for each of its functions, which compiled code branches on, and one table that leads
from the function's name to its record.
"""
