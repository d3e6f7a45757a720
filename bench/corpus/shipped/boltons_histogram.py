# expect: FAILED ZeroDivisionError
# args: --function check
# witness: check([0, 0, 0, 0, 1])
# needs: boltons==26.1.0
# fixed: 26.2.0
"""Any sample has a histogram."""

from boltons.statsutils import Stats


def check(sample: list[int]) -> None:
    if sample and all(0 <= value <= 100 for value in sample):
        Stats(sample).get_histogram_counts()
