"""Tests of `verify show c` and `verify crosscheck`."""
