"""The parts of `math` and `cmath`."""
