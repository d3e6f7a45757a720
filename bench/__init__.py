"""The benchmark behind `make bench`: `verify` beside its peers, in one run and with the same limits."""
