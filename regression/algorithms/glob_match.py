# expect: SUCCESSFUL
# args: --function check --unwind 12
def matches(pattern: str, text: str) -> bool:
    if not pattern:
        return not text
    if pattern[0] == "*":
        return matches(pattern[1:], text) or bool(text) and matches(pattern, text[1:])
    return bool(text) and pattern[0] in ("?", text[0]) and matches(pattern[1:], text[1:])


def check(prefix: str, text: str) -> None:
    if len(prefix) > 3 or len(text) > 4 or "*" in prefix or "?" in prefix:
        return
    assert matches(prefix + "*", text) == text.startswith(prefix)
