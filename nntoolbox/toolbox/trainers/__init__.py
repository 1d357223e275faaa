"""MATLAB's trainers by name. Their steps are in `engine.trainers`.

trainer_table.py     what each trainer is in the engine
trainer_defaults.py  its ``trainParam`` in each release
trainer_help.py      its help text
named_trainers.py    calls such as ``trainlm(net, p, t)``
"""
