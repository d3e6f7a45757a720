"""NumPy's constants."""

e = 2.718281828459045
euler_gamma = 0.5772156649015329
inf = float("inf")
little_endian = True
nan = float("nan")
newaxis = None
pi = 3.141592653589793
