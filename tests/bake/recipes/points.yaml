# At this size each brick of voxels has a list of points.
version: 1
size: 61x59x57
channels:
  r: worley(cells=3) + worley(cells=2, output=id, jitter=0.5)
  g: worley(cells=4, output=f2, metric=manhattan)
  b: worley(cells=3, output=gap, metric=chebyshev)
  a: alligator(cells=3) - worley(cells=25, metric=squared)
