"""The methods of both `Decimal` and `Context` that `_reference` carries out."""

UNARY_RARITIES = (
    "exp is_normal is_subnormal ln log10 logb logical_invert next_minus next_plus number_class to_eng_string".split()
)
BINARY_RARITIES = (
    "compare_signal compare_total compare_total_mag logical_and logical_or logical_xor max_mag min_mag next_toward "
    "remainder_near rotate shift"
).split()
