# The map that places clouds over the landscape. The channels are those of Andrew Schneider's
# weather texture in GPU Pro 7.
version: 2
description: A 2D weather map, with coverage in red, rain in green and cloud type in blue
size: [512, 512]
format: rgba8
params:
  coverage: {value: 0.65, min: 0, max: 1}   # the share of the sky that has cloud
  rain: {value: 0.3, min: 0, max: 1}        # the share of that cloud that rains
  cells: {value: 4, min: 1, max: 12}        # weather systems across the map
let:
  fronts: perlin(cells=cells, octaves=6, gain=0.55)
  clumps: 1 - worley(cells=cells * 3, octaves=3)
  moisture: equalize(fronts + 0.3 * clumps)
  # 0 at a cloud's edge and 1 at its heart.
  depth: saturate((moisture - 1 + coverage) / max(coverage, 0.001))
channels:
  r: depth
  g: saturate((depth - 1 + rain) / max(rain, 0.001))
  # 0 is flat stratus and 1 towering cumulus, which rain needs.
  b: mix(smoothstep(0.25, 0.75, perlin(cells=cells / 2, octaves=3, seed=1)), 1, depth * depth * rain)
