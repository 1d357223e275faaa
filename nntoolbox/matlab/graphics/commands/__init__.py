"""The functions with which a script arranges, labels and saves its plots."""
