def shipping_cost(weights: list[int], express: bool) -> int:
    total = 0
    for weight in weights:
        if weight <= 0:
            raise ValueError("a parcel has no weight")
        total += 5 if weight < 20 else 12
    if express and total > 0:
        total *= 2
    return total
