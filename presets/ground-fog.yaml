# Banks of fog lying on the ground, which is at y = 0. It tiles on x and z; clamp y.
version: 2
description: Rolling fog that thins out with height; tiles on x and z only
size: [128, 32, 128]
format: r8
look: smoke
params:
  height: {value: 0.5, min: 0.1, max: 1}       # of an average bank
  patchiness: {value: 0.8, min: 0, max: 1}
  softness: {value: 0.6, min: 0.05, max: 1}
let:
  banks: perlin(cells=3, octaves=4, gain=0.55) - 0.5
  rolls: 0.5 - worley(cells=8, octaves=2)
  top: height * (1 + patchiness * (7 * banks + 1.1 * rolls))
channels:
  # The last factor empties the top slice, whatever the parameters.
  r: smoothstep(0, 1, (top - p.y) / softness) * smoothstep(1, 0.7, p.y)
