# expect: FAILED AssertionError
# args: --function check --unwind 12
import re


def check(text: str) -> None:
    if len(text) <= 8 and re.match(r"^[a-z]+@[a-z]+\.[a-z]{2}$", text):
        assert text == text.strip()
