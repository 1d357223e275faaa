"""Drawing a script's graphics objects with Matplotlib. Import this only to draw."""
