# Every noise in time: in runs, in loops of octaves, and with lists of points where it is large.
size: [23, 21, 19]
format: rgba32f
frames: 12
channels:
  r: value(cells=3, octaves=3, evolve=1) + perlin(cells=5, evolve=2.5) + white(evolve=1)
  g: simplex(cells=4, evolve=2) + supersimplex(cells=3, octaves=2, evolve=1.5)
  b: worley(cells=4, octaves=3, evolve=2) + alligator(cells=5, evolve=3)
  a: curl(cells=3, evolve=1).y + curl2(cells=4, evolve=40).x + time
