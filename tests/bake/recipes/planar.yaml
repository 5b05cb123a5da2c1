version: 2
size: 61x59
channels:
  r: worley(cells=3) + worley(cells=2, output=id, jitter=0.5)
  g: worley(cells=4, output=f2, metric=manhattan) + worley(dims=3)
  b: worley(cells=25, output=gap, metric=chebyshev, at=p * 3 - 1)
  a: alligator(cells=3) - worley(cells=25, metric=squared, dims=2)
