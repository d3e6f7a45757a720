"""The job of `--function`: call one function on every input."""

from _prim import host

from .targets import load_target


def run() -> None:
    call = load_target(host("option", "file"), host("option", "function")).any_call()
    call.announce()
    call.run()
