"""MATLAB's toolbox under MATLAB's names, as a thin layer over the engine."""
