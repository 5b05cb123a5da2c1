# A column of smoke that rises from the middle of the floor, at y = 0. Clamp all three axes.
version: 2
description: A loop of rising smoke, with density in red and heat in green; does not tile
size: [64, 128, 64]
format: rg8
frames: 48
vectors: none
look: smoke
voxel-size: 0.025
grids: {r: density, g: temperature}
params:
  spread: {value: 0.23, min: 0.1, max: 0.3}     # how fast it widens
  billows: {value: 1, min: 0, max: 1.5}
  sway: {value: 0.5, min: 0, max: 1}
  churn: {value: 0.7, min: 0, max: 2}
let:
  radius: 0.08 + spread * p.y
  # Counted in radii, billows grow as they rise. They climb one tile of noise in each loop.
  climb: 0.25 * log(radius / 0.08) / spread - time
  bend: curl(cells=vec3(1, 2, 1), at=vec3(0.3, climb, 0.3)).xz
  across: (p.xz - 0.5 - 0.4 * sway * p.y * bend) / radius
  place: vec3(0.125 * across.x, climb, 0.125 * across.y)
  torn: place + 0.09 * sqrt(p.y) * curl(cells=vec3(6), evolve=churn, seed=1, at=place)
  puffs: 0.5 - worley(cells=vec3(5), octaves=3, lacunarity=2.4, gain=0.6, evolve=churn, at=torn)
  body: 1 - length(across) + (1.5 + 3.5 * p.y) * billows * puffs
  margin: smoothstep(0.01, 0.08, -box(p.xz - 0.5, 0.5)) * smoothstep(0.99, 0.85, p.y)
  density: smoothstep(0, 0.25 + p.y * p.y, body) * smoothstep(1.1, 0.2, p.y) * margin
channels:
  r: density
  g: density * saturate(body) * exp(-6 * p.y)
