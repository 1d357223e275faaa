"""MATLAB's containers: cells, structures and lists of indices that count from 1."""

from nntoolbox.values.cell import Cell
from nntoolbox.values.index_list import IndexList
from nntoolbox.values.struct import Struct
from nntoolbox.values.struct_array import StructArray

__all__ = ["Cell", "IndexList", "Struct", "StructArray"]
