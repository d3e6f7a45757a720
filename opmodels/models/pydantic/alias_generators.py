"""Converts between the styles of names."""

import re


def to_pascal(snake: str) -> str:
    titled = snake.title()
    kept = ""
    for position, character in enumerate(titled):
        before, after = titled[position - 1 : position], titled[position + 1 : position + 2]
        is_joint = character == "_" and _is_plain(before) and _is_plain(after) and not after.islower()
        kept += "" if is_joint else character
    return kept


def _is_plain(character: str) -> bool:
    return character.isascii() and character.isalnum()


def to_camel(snake: str) -> str:
    if _is_plain(snake) and snake[0].islower() and not re.search(r"\d[a-z]", snake):
        return snake
    pascal = to_pascal(snake)
    start = len(pascal) - len(pascal.lstrip("_")) + 1
    return pascal[:start].lower() + pascal[start:]


def to_snake(camel: str) -> str:
    boundaries = r"(?<=[A-Z])(?=[A-Z][a-z])|(?<=[a-z0-9])(?=[A-Z])|(?<=[a-z])(?=[0-9])"
    return re.sub(boundaries, "_", camel).replace("-", "_").lower()
