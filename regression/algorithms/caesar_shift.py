# expect: SUCCESSFUL
# args: --function check --unwind 8
def shift(text: str, key: int) -> str:
    out = []
    for c in text:
        if "a" <= c <= "z":
            out.append(chr((ord(c) - 97 + key) % 26 + 97))
        elif "A" <= c <= "Z":
            out.append(chr((ord(c) - 65 + key) % 26 + 65))
        else:
            out.append(c)
    return "".join(out)


def check(text: str, key: int) -> None:
    if len(text) > 5:
        return
    assert shift(shift(text, key), -key) == text
