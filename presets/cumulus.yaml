# One cloud, to place by hand. A few balls give the outline, and ever smaller billows swell out of
# it. Its base is at low y, and it is empty at every border, so clamp all three axes.
version: 2
description: One heaped cloud with a flat base; does not tile
size: [192, 128, 128]
format: r8
look: cloud
voxel-size: 5
params:
  height: {value: 0.8, min: 0, max: 1}          # of the main tower
  billows: {value: 1, min: 0, max: 1.5}
  wisps: {value: 0.5, min: 0, max: 1}           # how ragged the base is
  softness: {value: 0.04, min: 0.01, max: 0.2}
let:
  q: (p - vec3(0.5, 0, 0.5)) * vec3(1.5, 1, 1)
  tower: capsule(q, vec3(0, 0.25, 0), vec3(-0.08, 0.3 + 0.37 * height, 0), 0.21)
  shoulders: min(sphere(q - vec3(0.26, 0.33, -0.04), 0.21), sphere(q - vec3(-0.27, 0.27, 0.08), 0.2))
  skirt: capsule(q * vec3(1, 1, 0.45), vec3(-0.48, 0.17, 0), vec3(0.48, 0.17, 0), 0.14)
  # Squared distance makes round heads with creases between them.
  heads: 0.3 - worley(cells=[6, 13, 29, 56], weights=[10, 5, 2.3, 1], metric=squared)
  low: smoothstep(0.4, 0.12, p.y)
  rags: supersimplex(cells=vec3(8, 9, 6), octaves=3, gain=0.6) - 0.5
  heap: smin(smin(tower, shoulders, 0.06), skirt, 0.08) - billows * (0.24 - 0.12 * low) * heads
  cloud: smax(heap, 0.13 - p.y, 0.05) + wisps * 0.2 * low * rags
  margin: smoothstep(0.01, 0.04, -box(p - 0.5, 0.5))
channels:
  r: smoothstep(0, -softness * (1 + 2 * low), cloud - 0.01) * margin
