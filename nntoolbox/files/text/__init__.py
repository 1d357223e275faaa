"""Reading tables from text files.

matrix_readers.py   `csvread`, `dlmread`, `readmatrix`, and `load` of text
decoding.py         from bytes to text
delimiters.py       finding what separates the columns
field_splitting.py  cutting lines into fields
text_to_grid.py     the steps from a file to a grid
"""
