# One fetch gives a ray march both the density and the slope to light it by, as in Marc Levoy's
# "Display of Surfaces from Volume Data" (1988). The outward normal is `-normalize(texel.gba)`.
version: 2
description: Puffy density in red, with its gradient per tile in green, blue and alpha
size: 128
format: rgba16f
vectors: gba
look: cloud
params:
  cells: {value: 4, min: 1, max: 8}
  cover: {value: 0.4, min: 0, max: 1}
  softness: {value: 0.15, min: 0.02, max: 0.4}
let:
  puffs: 1 - worley(cells=cells, octaves=3, lacunarity=2.5, gain=0.4)
  level: 0.75 - 0.5 * cover
channels:
  r: smoothstep(level - softness, level + softness, puffs)
passes:
  - channels:
      # Multiplying by the size makes the slope the same at every resolution.
      gba: gradient(prev.r) * size
