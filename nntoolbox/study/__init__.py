"""Questions about trained networks, most of which take many training runs to answer.

Can I get that very number? `reproduce`. Was it luck? `compare`. How small may the network be?
`grow`. Which inputs matter? `importance`.
"""

import sys as _sys

import lazy_loader as _lazy_loader

from nntoolbox.study import old_pickles as _old_pickles

__getattr__, __dir__, __all__ = _lazy_loader.attach_stub(__name__, __file__)

# Pickles of version 0.1.0 name two modules that have since been renamed.
_sys.modules[f"{__name__}.entrants"] = _sys.modules[f"{__name__}.subjects"] = _old_pickles
