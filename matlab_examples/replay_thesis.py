"""Print our result beside each of the thesis's four figures, as ``nntoolbox replay`` does."""

import sys

from nntoolbox.cli import main

sys.exit(main(["replay"]))
