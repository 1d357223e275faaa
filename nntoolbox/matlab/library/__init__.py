"""The functions that scripts call, by subject. ``functions.csv`` says which file has each."""
