"""The functions that a network names, such as tansig, dist, learnp and mse, by themselves."""
