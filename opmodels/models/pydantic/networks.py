"""Addresses, whose parsers are not modelled. An input may still have such a field, if the code does not look at it."""

from typing import Any, NoReturn

from _prim import unsupported


class _Address:
    sample = "'https://example.com/'"

    def __new__(cls, *arguments: Any, **keywords: Any) -> NoReturn:
        unsupported(f"pydantic's `{cls.__name__}`")


class AnyUrl(_Address):
    pass


class AnyHttpUrl(AnyUrl):
    pass


class HttpUrl(AnyUrl):
    pass


class EmailStr(_Address):
    sample = "'someone@example.com'"
