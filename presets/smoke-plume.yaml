# A column of smoke that rises from the middle of the floor, at y = 0. Clamp all three axes.
version: 2
description: A loop of rising smoke, with density in red and heat in green; does not tile
size: [64, 128, 64]
format: rg8
frames: 32
look: smoke
voxel-size: 0.025
grids: {r: density, g: temperature}
params:
  spread: {value: 0.26, min: 0.1, max: 0.35}    # how fast it widens
  billows: {value: 1, min: 0, max: 1.5}
  sway: {value: 0.5, min: 0, max: 1}
  churn: {value: 0.7, min: 0, max: 2}
let:
  radius: 0.08 + spread * p.y
  # Counted in radii, billows grow as they rise. They climb one tile of noise in each loop.
  climb: 0.25 * log(radius / 0.08) / spread - time
  bend: curl(cells=vec3(1, 2, 1), at=vec3(0.3, climb, 0.3)).xz
  across: (p.xz - 0.5 - 0.25 * sway * p.y * bend) / radius
  place: vec3(0.125 * across.x, climb, 0.125 * across.y)
  puffs: 0.5 - worley(cells=vec3(7), octaves=3, lacunarity=2.3, evolve=churn, at=place)
  body: 1 - length(across) + 2.2 * billows * puffs
  margin: smoothstep(0.01, 0.08, -box(p.xz - 0.5, 0.5)) * smoothstep(0.98, 0.6, p.y - 0.3 * p.y * min(puffs, 0))
  density: smoothstep(0, 0.2 + 0.5 * p.y, body) * (1 - 0.6 * p.y) * margin
channels:
  r: density
  g: density * saturate(body) * exp(-6 * p.y)
