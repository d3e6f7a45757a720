"""The parts of `collections.abc`."""
