# expect: SUCCESSFUL
# args: --function check --k-induction
"""Paging through rows visits each once."""


def check(rows: int) -> None:
    if rows < 0:
        return
    seen = pages = 0
    while seen < rows:
        seen += min(50, rows - seen)
        pages += 1
    assert seen == rows and pages * 50 >= rows
