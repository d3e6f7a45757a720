"""The `update` of mappings that store through their own `__setitem__`."""

from typing import Any


def update_mapping(target: Any, source: Any, keywords: dict[str, Any]) -> None:
    if hasattr(source, "keys"):
        for key in source.keys():
            target[key] = source[key]
    else:
        for key, value in source:
            target[key] = value
    for key in keywords:
        target[key] = keywords[key]
