# expect: SUCCESSFUL
# args: --function check
"""The input picks the base of a class."""


class Loud:
    volume = 9


class Quiet:
    volume = 1


def check(at_night: bool) -> None:
    class Alarm(Quiet if at_night else Loud):
        pass

    assert (Alarm().volume == 1) == at_night
