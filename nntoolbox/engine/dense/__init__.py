"""The tuned passes for networks that are a static chain or cascade of layers.

`layers` passes one block of samples forward and backward, `batch` sums over the blocks, and
`problem` lays a data set out for that.
"""
