# expect: SUCCESSFUL
# args: --function check --unbounded
"""Dropping repeated readings leaves no two neighbours equal."""


def check(readings: list[int]) -> None:
    kept: list[int] = []
    for reading in readings:
        if not kept or kept[-1] != reading:
            kept.append(reading)
    assert len(kept) <= len(readings)
    assert all(kept[i] != kept[i + 1] for i in range(len(kept) - 1))
