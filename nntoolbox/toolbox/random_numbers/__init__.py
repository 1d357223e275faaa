"""Random numbers from the session's stream.

rand_and_others.py  `rand`, `randn`, `rands` and their relatives
seeding.py          `rng`, and the older ways to seed a generator
"""
