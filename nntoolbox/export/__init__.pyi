from .c import to_c as to_c
from .excel import to_excel as to_excel
from .latex import to_latex as to_latex
from .matlab import to_matlab as to_matlab
from .onnx import to_onnx as to_onnx
from .python import genFunction as genFunction
