"""Functions from outside the Neural Network Toolbox's field, which scripts use beside a network.

Nothing outside this folder imports it, which ``lint-imports`` checks. A file here is loaded only
when a script calls one of its functions, or loads a saved object of one of its classes.
"""
