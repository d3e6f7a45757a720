"""The parts of `typing`."""
