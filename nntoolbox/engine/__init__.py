"""Arrays in, arrays out: the passes, the epoch loop and the training methods."""
