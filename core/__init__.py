"""Regularised and total least squares, on NumPy alone."""
