# expect: SUCCESSFUL
# args: --function check --unbounded
"""A text has no more words than characters."""


def check(text: str) -> None:
    words, is_inside = 0, False
    for char in text:
        if char == " ":
            is_inside = False
        elif not is_inside:
            is_inside = True
            words += 1
    assert 0 <= words <= len(text)
