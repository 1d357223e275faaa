"""Questions that take many training runs to answer.

Can I get that very number? `reproduce`. Was it luck? `compare`. How small may the network be?
`grow`. Which inputs matter? `importance`.
"""

import lazy_loader as _lazy_loader

__getattr__, __dir__, __all__ = _lazy_loader.attach_stub(__name__, __file__)
