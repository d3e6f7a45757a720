"""Contracts in every style that `verify` reads. Each style translates its own form into `_contracts.core`."""
