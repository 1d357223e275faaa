"""Functions on plain data.

division.py                  `dividerand` and the other ways to divide samples into sets
regression_and_confusion.py  regression lines, confusion matrices and ROC curves
classes.py                   `ind2vec` and `vec2ind`
arithmetic.py                arithmetic on cells and matrices
input_vectors.py             building and reshaping input vectors
random_clusters.py           `nngenc`
"""
