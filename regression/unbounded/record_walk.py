# expect: SUCCESSFUL
# args: --function check --unbounded
"""Walking records that start with their length never reads past the end."""


def check(data: bytes) -> None:
    offset = records = 0
    while offset < len(data):
        size = data[offset]
        if offset + 1 + size > len(data):
            break
        offset += 1 + size
        records += 1
    assert offset <= len(data) and records <= offset
