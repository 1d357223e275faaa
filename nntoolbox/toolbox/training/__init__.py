"""`train` and `adapt`, and what they print and record.

train.py, adapt.py          the two functions and their call forms
samples.py                  their data arguments
sets.py                     the training, validation and test sets
job.py                      one network and its data, ready for the engine
rule_job.py, rule_task.py   the same for the trainers that apply learning rules
stepwise.py                 one update for each step of a sequence
record.py, summary.py       the training record, and how it prints
console.py                  the progress lines that each release prints
progress.py, live_curve.py  the progress bar, and a notebook's error curve
diagnosis.py                warnings about a training that probably went wrong
"""
