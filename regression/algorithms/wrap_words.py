# expect: SUCCESSFUL
# args: --function check --unwind 10
def wrap(words: list[str], width: int) -> list[str]:
    lines: list[str] = []
    for word in words:
        if lines and len(lines[-1]) + 1 + len(word) <= width:
            lines[-1] += " " + word
        else:
            lines.append(word)
    return lines


def check(words: list[str], width: int) -> None:
    if len(words) > 3 or not all(0 < len(w) <= 3 and " " not in w for w in words) or width < 3:
        return
    lines = wrap(words, width)
    assert all(len(line) <= width for line in lines)
    assert " ".join(lines) == " ".join(words)
