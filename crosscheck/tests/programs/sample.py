def f(n: int, flag: bool):
    if n == -300:
        return 1 // flag
    if n == 7:
        return n + 0.5
    if n * 0:
        return 0
