"""``python -m nntoolbox`` is the ``nntoolbox`` command."""

import sys

from nntoolbox.cli import main

if __name__ == "__main__":
    sys.exit(main())
