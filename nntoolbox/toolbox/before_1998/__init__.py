"""The functions of toolbox 2, from before 1998, which take weights in place of a network.

Each is a short recipe: it makes a network of toolbox 4 from the weights, and uses that.
"""
