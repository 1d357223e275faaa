"""Ways to run a network without nntoolbox. Each format is a short writer over one `plan.Plan`."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
