"""Other ways to do the same training, each written as its best user would.

Each has ``prepare(workload, epochs)``. It does what a user does once, compiling included, and
returns the function to be timed, which trains and returns the epochs that it made and its mean
squared error.
"""

from collections.abc import Callable

Job = Callable[[], tuple[int, float]]
