"""The parts of `itertools`."""
