"""Reading and writing workbooks.

xlsread_and_xlswrite.py  the two functions
xlsread_trimming.py      which rows and columns `xlsread` keeps
workbook_reading.py      reading a sheet into a grid
workbook_editing.py      changing one sheet, and keeping the rest
sheet_xml.py             the XML that it edits
excel_tables.py          keeping the column names of Excel's tables up to date
sheet_formulas.py        which formulas have no stored result, or an outdated one
formula_results.py       computing those results
"""
