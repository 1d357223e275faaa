"""The one driver of all rules.

`epochs` is the outer loop, and `presentation` shows one epoch's samples in one of five orders.
`general_network` simulates any network for them, and `criterion` compares outputs with targets.
"""
