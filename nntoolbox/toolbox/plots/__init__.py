"""The toolbox's plots. Matplotlib is imported only when something is drawn."""
