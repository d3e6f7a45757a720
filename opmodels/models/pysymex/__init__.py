"""Only the contracts of pysymex are modelled. See `pysymex.contracts`."""
