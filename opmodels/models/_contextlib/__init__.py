"""The parts of `contextlib`."""
