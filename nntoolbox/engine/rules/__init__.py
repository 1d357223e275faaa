"""Learning rules, and the one driver that presents samples to them.

Each rule has a file of its own, and `table` leads from a rule's constant to its code. Matrices
hold a sample in each row and a neuron in each column, as in `engine.functions.weights`, so a
weight matrix is the transpose of MATLAB's.
"""
