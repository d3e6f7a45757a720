# expect: SUCCESSFUL
# args: --function check --unwind 8
def check(events: list[tuple[int, int]], rate: int, burst: int) -> None:
    if len(events) > 5 or not 0 < rate <= 100 or not 0 < burst <= 1000:
        return
    tokens, now, spent = burst, 0, 0
    for wait, cost in events:
        if wait < 0 or cost < 0:
            return
        now += wait
        tokens = min(burst, tokens + wait * rate)
        if cost <= tokens:
            tokens -= cost
            spent += cost
    assert spent <= burst + now * rate
