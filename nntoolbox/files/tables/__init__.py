"""What spreadsheets and text tables have in common.

grid.py             the cells, each in its place
table_finder.py     finding the header, the samples and the columns
sample_rows.py      telling samples from titles and notes
number_spelling.py  decimal commas, thousands separators and percent signs
"""
