version: 1
size: 37x29x11
let:
  lumps: perlin(cells=3)
channels:
  r: autolevel(lumps)
  g: equalize(pow(lumps, 8))
  b: equalize(max(lumps, 0.5))
  a: equalize(autolevel(lumps * p.y) + p.x)
