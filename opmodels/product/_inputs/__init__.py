"""Builders of inputs, one module for each top-level package. `_harness/registry.py` says how to add one."""
