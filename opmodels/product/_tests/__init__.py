"""Runs one test as pytest would, with its parameters as inputs."""
