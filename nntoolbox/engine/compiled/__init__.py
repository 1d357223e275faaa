"""The compiled tier: the engine's portable functions, given to Numba.

Numba's own arrays count references and allocate every intermediate result, which costs more than
a small network's whole epoch. So portable code is typed with three light types of our own:
`arrays` (bare views), `formulas` (array expressions, fused into one SIMD loop) and `records`
(dataclasses, behind one pointer). `linking` compiles and caches; the rest are kernels.
"""
