# Sheets of smoke, stirred by a flow without divergence (Bridson, Hourihan and Nordenstam,
# "Curl-Noise for Procedural Fluid Flow", 2007).
version: 2
description: Curling sheets and threads of smoke
size: 128
format: r8
look: smoke
params:
  swirl: {value: 0.2, min: 0, max: 0.4}
  thickness: {value: 0.5, min: 0.2, max: 1}
  amount: {value: 0.6, min: 0, max: 1}
let:
  # Two steps along a flow fold the sheets over; one would only bend them.
  nudged: p + swirl * curl(cells=[3, 7], weights=[4, 1])
  stirred: nudged + swirl * curl(cells=3, seed=1, at=nudged)
  across: (perlin(cells=4, at=stirred) - 0.5) / (0.13 * thickness)
  plumes: smoothstep(0.6, 1, perlin(cells=2, octaves=3, seed=1) + 0.6 * amount)
channels:
  r: plumes / (1 + across * across)
