"""`rand`, `rng` and their relatives, which draw from the session's stream."""
