class Price:
    def __init__(self, cents: int):
        self.cents = cents

    def amount(self):
        return self.cents


class Discounted(Price):
    def amount(self):
        return super().amount() // 2
