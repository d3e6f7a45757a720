# expect: SUCCESSFUL
# args: --function check --unwind 10
def normalise(path: str) -> str:
    parts: list[str] = []
    for part in path.split("/"):
        if part == "..":
            if parts:
                parts.pop()
        elif part not in ("", "."):
            parts.append(part)
    return "/" + "/".join(parts)


def check(path: str) -> None:
    if len(path) > 6:
        return
    once = normalise(path)
    assert normalise(once) == once
    assert "//" not in once
