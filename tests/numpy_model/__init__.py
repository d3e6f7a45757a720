"""Holds the model of NumPy to the real one."""
