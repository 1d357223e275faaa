"""The MAT-file format, behind `load` and `save`.

loading.py, saving.py         reading and writing a whole file
containers.py                 a file's variables as SciPy and mat-io give them
elements.py, encoding.py      a variable's bytes, for reading and for writing
to_python.py, from_python.py  converting the values
python_types.py               notes that bring back Python's own types
network_objects.py            the objects that a saved network consists of
script_objects.py             tables, categories and times
unsupported.py                a stand-in for a value that cannot be used here
optional.py                   the packages that only some files need
"""
