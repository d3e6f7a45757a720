# expect: SUCCESSFUL
# args: --function check --unwind 14
def to_camel(name: str) -> str:
    first, *rest = name.split("_")
    return first + "".join(part.capitalize() for part in rest)


def to_snake(name: str) -> str:
    return "".join("_" + c.lower() if c.isupper() else c for c in name)


def check(name: str) -> None:
    if len(name) > 5 or not all("a" <= c <= "z" or c == "_" for c in name):
        return
    if "__" in name or name.endswith("_"):
        return
    assert to_snake(to_camel(name)) == name
