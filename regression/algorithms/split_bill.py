# expect: SUCCESSFUL
# args: --function check --unwind 10
def split(total: int, weights: list[int]) -> list[int]:
    whole = sum(weights)
    shares = [total * w // whole for w in weights]
    for i in range(total - sum(shares)):
        shares[i] += 1
    return shares


def check(total: int, weights: list[int]) -> None:
    if not 0 <= total <= 1000 or not 0 < len(weights) <= 3 or not all(1 <= w <= 10 for w in weights):
        return
    assert sum(split(total, weights)) == total
