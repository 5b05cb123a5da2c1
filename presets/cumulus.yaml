# One cloud, to place by hand. A few balls give the outline, and ever smaller billows swell out of
# it. Its base is at low y, and it is empty at every border, so clamp all three axes.
version: 2
description: One heaped cloud with a flat base; does not tile
size: [192, 128, 160]
format: r8
look: cloud
voxel-size: 5
params:
  height: {value: 0.8, min: 0, max: 1}          # of the main tower
  billows: {value: 1, min: 0, max: 1.5}
  wisps: {value: 0.5, min: 0, max: 1}           # how ragged the base is
  softness: {value: 0.04, min: 0.01, max: 0.2}
let:
  q: (p - vec3(0.5, 0, 0.5)) * vec3(1.5, 1, 1.25)
  tower: capsule(q, vec3(0, 0.2, 0), vec3(-0.05, 0.25 + 0.38 * height, 0), 0.26)
  shoulders: min(sphere(q - vec3(0.31, 0.3, -0.06), 0.24), sphere(q - vec3(-0.34, 0.22, 0.1), 0.23))
  skirt: 0.3 * sphere((q - vec3(0, 0.12, 0)) / vec3(0.64, 0.22, 0.46), 1)
  # Squared distance makes round heads with creases between them.
  heads: 0.3 - worley(cells=[5, 11, 25, 54], weights=[10, 5, 2.2, 1.1], metric=squared, seed=1)
  low: smoothstep(0.35, 0.08, p.y)
  rags: supersimplex(cells=vec3(8, 9, 7), octaves=3, gain=0.7) - 0.5
  heap: smin(smin(tower, shoulders, 0.05), skirt, 0.1) - billows * (0.36 - 0.24 * low) * heads
  cloud: smax(heap, 0.09 - p.y, 0.04) + wisps * 0.14 * low * rags
  margin: smoothstep(0.01, 0.04, -box(p - 0.5, 0.5))
channels:
  r: smoothstep(0, -softness * (1 + 2 * low), cloud - 0.01) * margin
