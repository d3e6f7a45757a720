"""A test on source text that errs on the side of a `SyntaxWarning`, since the compiler here issues none."""

_CAUSES = (
    r"\\[^\n\\'\"abfnrtvx0-3]"  # An invalid escape.
    r"|\b(is|assert)\b"  # Identity with a literal, and an assertion of a tuple.
    r"|\b\d[\w.]*(and|else|for|i[fns]|not|or)"  # A number that runs into a keyword.
    r"|([\d.'\")\]}]|\b\d\w+|None|True|False)(\s|#.*)*[(\[]"  # A call or a subscript of a literal.
)


def may_warn(source: str) -> bool:
    from re import search

    return search(_CAUSES, source) is not None
