# Offsets for the place where cloud-detail is sampled, which tear a cloud's base into wisps. After
# Andrew Schneider's curl texture in GPU Pro 7. Decode it with `texel * 2 - 1`.
version: 2
description: 2D turbulence around 0.5, with a swirling flow in red and green and lift in blue
size: [128, 128]
format: rgba8
vectors: {channels: rg, zero: 0.5}
look: flow
params:
  cells: {value: 4, min: 1, max: 16}
  roughness: {value: 0.5, min: 0, max: 1}
  strength: {value: 0.6, min: 0, max: 1}
channels:
  rg: 0.5 + strength * curl2(cells=cells, octaves=3, gain=roughness)
  b: 0.5 + strength * curl2(cells=cells, octaves=3, gain=roughness, seed=1).x
