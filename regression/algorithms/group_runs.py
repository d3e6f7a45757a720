# expect: SUCCESSFUL
# args: --function check --unwind 8
from itertools import groupby
from operator import itemgetter


def check(rows: list[tuple[str, int]]) -> None:
    if len(rows) > 4:
        return
    totals = {k: sum(v for _, v in g) for k, g in groupby(sorted(rows, key=itemgetter(0)), itemgetter(0))}
    for key, _ in rows:
        assert totals[key] == sum(v for k, v in rows if k == key)
