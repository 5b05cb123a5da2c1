version: 2
size: 5x20x4
inputs:
  large: {file: large.raw, size: 23x17x9, format: r8}
channels:
  r: large.r
  g: fetch(blur(large.r, sigma=1), 1, -2, 0)
  b: gradient(large.r).z
  a: sample(large, p).r
