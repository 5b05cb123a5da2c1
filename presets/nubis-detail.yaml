# In the style of the detail noise of Guerrilla's Nubis clouds (Andrew Schneider, 2023): five
# octaves of Alligator in each channel, shaped to that texture's reported means and deviations.
# There the wisps are warped whole. Here only their first three octaves are, by the same amounts,
# and the contrast curves are our own.
version: 2
description: Cloud detail in the style of Nubis, with wisps in red and green and billows in blue and alpha
size: 128
format: rgba8
look: smoke
params:
  swirl: {value: 1, min: 0, max: 15}        # how far curl noise drags the wisps
  contrast: {value: 1, min: 0.5, max: 2}    # of the wisps
  plumpness: {value: 1, min: 0.5, max: 2}   # of the billows
let:
  dragged: |
    vec2(alligator(cells=2.3, octaves=3, at=p + 0.01 * swirl * curl(cells=3)),
         alligator(cells=3.9, octaves=3, at=p + 0.005 * swirl * curl(cells=5)))
  # The last two octaves are too fine to show a warp, and cost far less without it.
  grain: vec2(alligator(cells=2.3 * 8, octaves=2), alligator(cells=3.9 * 8, octaves=2))
  wisps: mix(dragged, grain, 3 / 31)
  billows: vec2(alligator(cells=3.4, octaves=5), alligator(cells=5, octaves=5))
channels:
  rg: pow(saturate(1.03 - 3.55 * contrast * wisps), 4)
  ba: pow(saturate(1 - 0.95 * plumpness * billows), 6)
