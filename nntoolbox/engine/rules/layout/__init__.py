"""Allocate the driver's records, and fill them. None of this is compiled.

`run_layout` is the way in. It takes the rules' arrays from `shared_records`, the network's from
`networks`, and a tight loop, if one fits, from `tight_loops`.
"""
