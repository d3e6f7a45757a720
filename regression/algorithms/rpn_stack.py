# expect: SUCCESSFUL
# args: --function check --unwind 8
def run(tokens: list[int | str]) -> int | None:
    stack: list[int] = []
    for token in tokens:
        match token:
            case int():
                stack.append(token)
            case "+" | "-" if len(stack) >= 2:
                b, a = stack.pop(), stack.pop()
                stack.append(a + b if token == "+" else a - b)
            case _:
                return None
    return stack[0] if len(stack) == 1 else None


def check(tokens: list[int | str]) -> None:
    if len(tokens) > 5:
        return
    result = run(tokens)
    if result is not None:
        assert abs(result) <= sum(abs(t) for t in tokens if isinstance(t, int))
