import math

from store import Cart, prices
from store.prices import Discounted


def checkout(cart: Cart, on_done):
    on_done(math.ceil(cart.total()))


def main():
    cart = Cart()
    cart.add(Discounted(10)).add(prices.Price(5))
    checkout(cart, lambda amount: print(amount))


main()
