# A young star has blown a cavity in its cloud and lights the walls: oxygen shines teal near it, and
# hydrogen red further out. The colours are sRGB, and are not multiplied by alpha.
version: 2
description: Glowing gas and dark dust, as a colour with its density in alpha; does not tile
size: 128
format: rgba8
srgb: true
vectors: none
look: glow
params:
  density: {value: 1, min: 0.2, max: 2}
  swirl: {value: 0.5, min: 0, max: 1}
  dust: {value: 0.5, min: 0, max: 1}
  heat: {value: 1, min: 0.5, max: 1.5}      # how far the teal reaches
let:
  stirred: p + 0.16 * swirl * curl(cells=3, octaves=3, gain=0.45)
  lumps: supersimplex(cells=2, octaves=4, gain=0.55, at=stirred) - 0.5
  threads: pow(supersimplex(cells=3, octaves=4, gain=0.75, fractal=ridged, seed=1, at=stirred), 14)
  reach: 2 * length(stirred - 0.5) + 1.2 * lumps
  gas: ramp(reach, [0, 0.4, 0.65, 0.85, 1.15], [2.5, 0.8, 0.5, 0.25, 0]) * (0.04 + 3.5 * threads)
  soot: supersimplex(cells=3, octaves=4, gain=0.65, seed=2, at=stirred)
  lanes: smoothstep(0.67, 0.73, soot + 0.2 * dust - 0.5 * abs(reach - 0.75))
  colour: |
    ramp(reach / heat, [0.1, 0.4, 0.6, 0.75, 1.05],
         [vec3(0.9, 1, 1), vec3(0.15, 0.75, 0.95), vec3(1, 0.7, 0.4), vec3(0.95, 0.2, 0.3), vec3(0.35, 0.15, 0.6)])
  margin: smoothstep(0.49, 0.35, 0.5 * length(p - 0.5) + 0.5 * (0.5 + box(p - 0.5, 0.5)))
channels:
  rgb: mix(colour, vec3(0.08, 0.04, 0.03), sqrt(lanes))
  a: saturate(density * gas + lanes) * margin
