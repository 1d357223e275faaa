"""Ways to run a network without nntoolbox. Each format is a short writer over one plan.

plan.py                   what `sim` computes, as a list of steps
operations.py             the kinds of step
scaling.py                scaling that a script did outside its network
c.py, excel.py, latex.py  a writer for each format, as are matlab.py, onnx.py and python.py
writer_support.py         the file, the function's name and the header
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
