# expect: FAILED IndexError
# args: --function check
# witness: check("( as )")
# needs: sqlparse==0.6.0
# fixed: 0.6.1
"""Any statement can be formatted."""

import sqlparse


def check(text: str) -> None:
    sqlparse.format(text, reindent=True)
