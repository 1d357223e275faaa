"""Judging which MATLAB a script was written for.

`evidence` gathers the signs, with the help of the tables in `names_by_release`, and `decision`
chooses the release from them.
"""
