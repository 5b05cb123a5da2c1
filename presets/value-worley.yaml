# Two classic building blocks side by side, at full precision.
version: 2
description: Fractal value noise in red and Worley distance in green
size: 500
format: rg32f
look: cloud
channels:
  r: value(cells=5, octaves=5)
  g: worley(cells=5)
