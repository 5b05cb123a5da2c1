# Stripes bent by turbulence, as in Ken Perlin's "An Image Synthesizer" (1985). The colours are
# sRGB. Whole numbers of stripes on each axis keep the block tiling.
version: 2
description: White marble with grey veins, as a colour in red, green and blue and a vein mask in alpha
size: 128
format: rgba8
srgb: true
look: solid
params:
  stripes: {value: 1, min: 1, max: 4}
  turbulence: {value: 3, min: 0, max: 8}
  width: {value: 0.5, min: 0.1, max: 1}
let:
  bend: perlin(cells=2, octaves=5, gain=0.52) - 0.5
  mottle: perlin(cells=4, octaves=4, gain=0.55, seed=1) - 0.5
  phase: floor(stripes + 0.5) * (p.x + 2 * p.y + p.z) + turbulence * bend
  # Distances to the nearest main vein and hairline.
  main: abs(fract(phase) - 0.5)
  hair: abs(fract(2 * phase + 5 * mottle) - 0.5)
  spread: width * max(0.09 + 0.4 * mottle, 0.02)
  fading: saturate(0.16 - 1.6 * bend)
  veins: saturate(0.85 * spread / (spread + main) + fading * smoothstep(0.16, 0, hair) + 0.35 * mottle - 0.02)
channels:
  rgb: mix(vec3(0.96, 0.95, 0.92), vec3(0.2, 0.23, 0.28), veins)
  a: veins
