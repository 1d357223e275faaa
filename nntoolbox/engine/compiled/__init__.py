"""Load and call compiled code, without importing Numba.

`entry` is the way in. `loading` finds a program's object code in the `cache`, or has a `child`
process make it with the `compiler` package and try it against NumPy. `structures` lays records
out as that code expects them.
"""
