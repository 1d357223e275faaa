"""Working with sequences, and with the networks that have delays.

preparation.py    `preparets`
loops.py          `closeloop`, `openloop`, `removedelay` and `adddelay`
sequences.py      `con2seq` and `seq2con`
conversion.py     `tonndata` and other changes of layout
sizes.py          `nnsize` and its relatives
concatenation.py  `catsamples` and its relatives
indexing.py       `getsamples`, `setsamples` and their relatives
blocks.py         the layout in which the last two files work
correlation.py    `nncorr`
"""
