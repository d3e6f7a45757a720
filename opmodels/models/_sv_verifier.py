"""The inputs of SV-COMP's Python benchmarks."""

from .esbmc import assume, nondet_bool, nondet_dict, nondet_float, nondet_int, nondet_list, nondet_str

__all__ = ["assume", "nondet_bool", "nondet_dict", "nondet_float", "nondet_int", "nondet_list", "nondet_str"]
