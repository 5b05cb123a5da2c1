version: 2
size: 37x29x11
let:
  lumps: perlin(cells=3)
channels:
  r: autolevel((2 * white() - 1) * 3e38)
  g: autolevel(2e-38 * (1 + 0.5 * lumps))
  b: equalize(saturate(3 * (1 - worley())))
  a: equalize(clamp(white(), 0.0003, 0.9997))
