version: 1
size: 23x17x9
let:
  q: p * 3 - 1 + 0.2 * curl(cells=2)
channels:
  r: value(at=q) + perlin(at=q)
  g: simplex(at=q) + curl2(at=q).y
  b: worley(at=q, output=gap) + worley(at=q, output=id, metric=manhattan)
  a: alligator(at=q) + curl(at=q).z
