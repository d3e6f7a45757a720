"""Differential tests of verifypy against CPython 3.13. `docs/testing.md` explains the three levels."""
