# expect: SUCCESSFUL
# args: --function check --unwind 8
def invert(owners: dict[str, str]) -> dict[str, list[str]]:
    result: dict[str, list[str]] = {}
    for item, owner in owners.items():
        result.setdefault(owner, []).append(item)
    return result


def check(owners: dict[str, str]) -> None:
    if len(owners) > 4:
        return
    inverse = invert(owners)
    assert sum(len(items) for items in inverse.values()) == len(owners)
    assert {item: owner for owner, items in inverse.items() for item in items} == owners
