# expect: SUCCESSFUL
# args: --function check --unwind 2
def check(price: float, percent: float) -> None:
    if 0 <= price <= 1e6 and 0 <= percent <= 100:
        assert 0 <= round(price * (1 - percent / 100), 2) <= price + 0.01
