"""A call of a command parses a command line, so it says nothing of the function's own parameters."""

from tests.cli.conftest import Project

COMMANDS = """
import click

@click.command()
@click.argument("n", type=int)
def share(n: int): return 1 // (n - 3)

@click.command()
@click.pass_context
@click.argument("n", type=int)
def with_context(context: click.Context, n: int): return 1 // n
"""


def test_a_command_is_called_as_its_callback(tmp_path):
    violation = Project(tmp_path).verify(COMMANDS, "-f", "share", "--replay")["violations"][0]
    assert (violation["call"], violation["replay"]["outcome"]) == ("share.callback(3)", "confirmed")


def test_a_command_that_needs_a_context_is_undecided(tmp_path):
    report = Project(tmp_path).verify(COMMANDS, "-f", "with_context")
    assert report["verdict"] == "UNKNOWN"
    assert "needs a context" in report["unknowns"][0]["detail"]
