# Warped noise in time, and levelling over all frames before and after a pass.
size: [15, 13, 11]
format: rgba32f
frames: 5
let:
  q: p + 0.2 * curl(cells=2, evolve=1)
channels:
  r: equalize(worley(at=q, output=gap, jitter=0.8, evolve=2))
  g: perlin(at=q, octaves=2, evolve=2) + supersimplex(at=q, evolve=1)
  b: alligator(at=q, dims=2, evolve=1) + value(at=q, evolve=1) + simplex(at=q, evolve=1)
passes:
  - repeat: 2
    channels:
      a: autolevel(blur(prev.g, sigma=1) * time + prev.a)
