"""The parts of `dataclasses`."""
