"""Installed distributions. `version` gives a placeholder, so that a package that records its own can be imported."""

from typing import Any

from _prim import note

from ...product._import.placeholders import placeholder
from .._unmodelled import block


class PackageNotFoundError(ModuleNotFoundError):
    def __str__(self) -> str:
        return f"No package metadata was found for {self.name}"

    @property
    def name(self) -> Any:  # type: ignore[override]
        return self.args[0]


def version(distribution_name: str) -> Any:
    if not distribution_name:
        raise ValueError("A distribution name is required.")
    note("assumption", "each distribution that `importlib.metadata.version` is asked about is installed")
    return placeholder("importlib.metadata.version()", "depends on what is installed")


block("importlib.metadata", "distribution distributions entry_points files metadata packages_distributions requires")
