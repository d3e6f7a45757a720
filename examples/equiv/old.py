def is_leap(year: int) -> bool:
    if year % 400 == 0:
        return True
    if year % 100 == 0:
        return False
    return year % 4 == 0


def without_last(items: list[int]) -> list[int]:
    return items[:-1]
