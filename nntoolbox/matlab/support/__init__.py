"""What translated statements are written with, besides MATLAB's own functions."""
