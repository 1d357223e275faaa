"""Reading and writing MAT-files, spreadsheets and text tables.

matfiles.py    `load` and `save`
mat/           the MAT-file format behind them
spreadsheets/  `xlsread`, with its trimming, and `xlswrite`
text/          `csvread`, `dlmread` and `readmatrix`
tables/        what spreadsheets and text share: cells, headers and the spelling of numbers
datasets.py    sample data, with dataset_names.py and included_data.py
atomic.py      writing a file so that a failure leaves the old one intact
limits.py      the limits on what a file may hold
"""
