"""Inputs of the type `argparse.Namespace`."""

from .types import any_namespace

BUILDERS = {"Namespace": any_namespace}
