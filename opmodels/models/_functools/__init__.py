"""The parts of `functools`."""
