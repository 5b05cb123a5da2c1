# Velocities that never bunch particles up (Bridson, Hourihan and Nordenstam, "Curl-Noise for
# Procedural Fluid Flow", 2007). The values are signed, so keep to a float format.
version: 2
description: A signed 3D flow without divergence, with x, y and z in red, green and blue
size: 64
format: rgba16f
vectors: rgb
look: flow
params:
  cells: {value: 3, min: 1, max: 12}
  roughness: {value: 0.4, min: 0, max: 1}
  speed: {value: 2, min: 0, max: 4}
channels:
  rgb: speed * curl(cells=cells, octaves=3, gain=roughness)
