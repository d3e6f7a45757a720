# expect: SUCCESSFUL
# args: --function check --unwind 4
"""An attribute whose name comes from the input is one of the few that the object has, or is missing."""


class Shell:
    def do_up(self) -> int:
        return 1

    def do_down(self) -> int:
        return -1


def check(command: str) -> None:
    handler = getattr(Shell(), "do_" + command, None)
    assert (handler() if handler else 0) == {"up": 1, "down": -1}.get(command, 0)
