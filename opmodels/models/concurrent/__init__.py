"""Only `concurrent.futures` is in it."""
