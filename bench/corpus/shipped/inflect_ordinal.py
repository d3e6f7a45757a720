# expect: FAILED ValueError
# args: --function check
# witness: check("11 11")
# needs: inflect==7.5.0 more-itertools==10.8.0 typeguard==4.4.4 typing-extensions==4.15.0
# fixed: 7.6.0
"""A word has an ordinal, or is refused as documented."""

import inflect

ENGINE = inflect.engine()


def check(word: str) -> None:
    try:
        word and ENGINE.ordinal(word)
    except inflect.BadNumValueError:
        pass
