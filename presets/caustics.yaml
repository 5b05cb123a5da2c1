# The net of light on the floor of a pool, from the borders of Steven Worley's cells ("A Cellular
# Texture Basis Function", 1996). Sample z with the time for an animation that loops.
version: 2
description: Underwater light that loops in time along z
size: [256, 256, 32]
format: r8
look: glow
params:
  cells: {value: 5, min: 2, max: 12}
  ripple: {value: 0.5, min: 0, max: 1}
  focus: {value: 0.6, min: 0, max: 1}
let:
  lattice: vec3(cells, cells, 2)
  rippled: p + vec3(curl2(cells=lattice * 1.4) * 0.4 * ripple / cells, 0)
  near: worley(cells=lattice, metric=squared, at=rippled)
  gap: worley(cells=lattice, metric=squared, output=gap, at=rippled)
  line: 0.2 - 0.18 * focus
channels:
  # Brightest far from every point, where the borders meet.
  r: 1 - exp(-(0.15 + 3.5 * near) * line / (line + gap))
