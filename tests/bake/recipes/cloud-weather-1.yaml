# The built-in preset as it was in 0.1.0.
version: 1
size: [512, 512]
format: rgba8
params:
  coverage: {value: 0.65, min: 0, max: 1}
  rain: {value: 0.3, min: 0, max: 1}
  cells: {value: 4, min: 1, max: 12}
let:
  fronts: perlin(cells=cells, octaves=6, gain=0.55)
  clumps: 1 - worley(cells=cells * 3, octaves=3)
  moisture: equalize(fronts + 0.3 * clumps)
  depth: saturate((moisture - 1 + coverage) / max(coverage, 0.001))
channels:
  r: depth
  g: saturate((depth - 1 + rain) / max(rain, 0.001))
  b: mix(smoothstep(0.25, 0.75, perlin(cells=cells / 2, octaves=3, seed=1)), 1, depth * depth * rain)
