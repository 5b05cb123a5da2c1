# The built-in preset as it was in 0.1.0.
version: 1
size: 500
format: rg32f
channels:
  r: value(cells=5, octaves=5)
  g: worley(cells=5)
