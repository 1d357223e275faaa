"""Turn portable functions into object code, with Numba. Only a child process imports this.

Numba's own arrays count references and allocate every intermediate result, which costs more than
a small network's whole epoch. So portable code is typed with three light types of our own:
`arrays` (bare views), `formulas` (array expressions, fused into one SIMD loop) and `records`
(dataclasses, behind one pointer). `build` is the way in. The other files are kernels.
"""
