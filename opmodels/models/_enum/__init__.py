"""The parts of `enum`."""
