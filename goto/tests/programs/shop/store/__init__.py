from . import prices


class Cart:
    def __init__(self):
        self.items: list[prices.Price] = []

    def add(self, item):
        self.items.append(item)
        return self

    def total(self):
        return sum(item.amount() for item in self.items)
