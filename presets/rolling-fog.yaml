# Fog on the ground, which is at y = 0. It tiles on x and z; clamp y. The banks stay where they are
# and churn, so that the loop can play slowly. For wind, scroll the place where you sample it.
version: 2
description: A loop of ground fog that rolls along x; tiles on x and z only
size: [128, 32, 128]
format: r8
frames: 32
look: smoke
voxel-size: 0.1
grids: {r: density}
params:
  height: {value: 0.5, min: 0.2, max: 1}
  patchiness: {value: 0.7, min: 0, max: 1}
  roll: {value: 0.5, min: 0, max: 1}
  churn: {value: 0.5, min: 0, max: 2}
let:
  banks: supersimplex(cells=2, octaves=2, evolve=0.3 * churn) - 0.5
  # As in a water wave, each place goes round a circle, a little later than the one upwind.
  phase: 2 * pi * (3 * p.x + p.z - time) + 8 * banks
  rolled: p + roll * p.y * vec3(0.08 * cos(phase), 0.25 * sin(phase), 0)
  wisps: supersimplex(cells=vec3(3, 2, 5), octaves=4, gain=0.55, seed=1, evolve=churn, at=rolled) - 0.5
  top: height * (0.9 + 4 * patchiness * banks + 2 * wisps)
channels:
  r: 0.6 * pow(saturate(top - rolled.y + 0.1), 2) * smoothstep(0.98, 0.7, p.y)
