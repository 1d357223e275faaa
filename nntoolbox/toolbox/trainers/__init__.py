"""MATLAB's trainers: their names, parameters, defaults and help. The engine has their steps."""
