# Gas that glows, and dust that hides it. The colours are sRGB, and are not multiplied by alpha.
version: 2
description: Glowing gas and dark dust, with the colour in red, green and blue and the density in alpha
size: 128
format: rgba8
srgb: true
look: glow
params:
  amount: {value: 0.5, min: 0.1, max: 1}
  swirl: {value: 0.5, min: 0, max: 1}
  dust: {value: 0.5, min: 0, max: 1}
  hue: {value: 0, min: -1, max: 1}      # red hydrogen below 0, teal oxygen above
let:
  stirred: p + 0.12 * swirl * curl(cells=3, octaves=2)
  mass: supersimplex(cells=2, octaves=2, at=stirred)
  threads: supersimplex(cells=4, octaves=4, gain=0.6, fractal=ridged, seed=1, at=stirred)
  gas: smoothstep(0.65 - 0.3 * amount, 0.9, mass) * pow(threads, 6) * 3
  lanes: smoothstep(0.75 - 0.25 * dust, 0.85 - 0.25 * dust, supersimplex(cells=3, octaves=5, gain=0.6, seed=2, at=stirred))
  colour: |
    ramp(mass + 0.15 * hue, [0.5, 0.6, 0.68, 0.76, 0.9],
         [vec3(0.3, 0.1, 0.5), vec3(0.9, 0.2, 0.35), vec3(1, 0.6, 0.35), vec3(0.3, 0.8, 0.9), vec3(0.9, 1, 1)])
channels:
  rgb: mix(colour, vec3(0.06, 0.03, 0.03), lanes)
  a: saturate(gas + lanes * smoothstep(0.4, 0.6, mass))
