"""Arrays in, arrays out: the passes, the epoch loop and the training methods.

Functions marked `portable` are plain NumPy, and run as they stand in the NumPy engine. The
`compiled` package gives the same text to Numba. docs/internals.md says what they may use.
"""

import time

IMPORTED_AT = time.time()
