# A flame for a sprite, with its tip at the top of the image. The colours are sRGB, and are not
# multiplied by alpha.
version: 2
description: A looping flipbook of a flame, in colour and alpha; does not tile
size: [128, 128]
format: rgba8
srgb: true
frames: 64
vectors: none
look: glow
params:
  height: {value: 0.72, min: 0.4, max: 1}
  width: {value: 0.3, min: 0.1, max: 0.36}
  turbulence: {value: 1, min: 0, max: 1.5}
  heat: {value: 1, min: 0.5, max: 1.5}
let:
  up: 1 - p.y
  # Flames speed up and stretch as they rise. They climb one tile of noise in each loop.
  rising: vec3(p.x, 0.9 * sqrt(up + 0.1) - time, 0.3)
  swirl: curl2(cells=vec3(4, 4, 1), octaves=2, gain=0.4, evolve=1.2, at=rising) * turbulence * (0.15 + up)
  licks: supersimplex(cells=vec3(7, 4, 1), octaves=3, evolve=1.2, at=rising + vec3(0.1 * swirl, 0)) - 0.5
  across: (p.x - 0.5 + 0.1 * swirl.x) / width
  fuel: 1 - across * across - up / height + turbulence * (0.5 + 2.5 * up) * licks
  margin: smoothstep(0.01, 0.1, -box(p.xy - 0.5, 0.5))
  flame: heat * fuel * margin * smoothstep(-0.02, 0.18, up - 0.16 * across * across + 0.1 * licks)
channels:
  rgb: |
    ramp(flame, [0, 0.2, 0.45, 0.7, 1],
         [vec3(0.7, 0.08, 0), vec3(1, 0.35, 0.02), vec3(1, 0.65, 0.1), vec3(1, 0.9, 0.45), vec3(1, 1, 0.9)])
  a: smoothstep(0, 0.35, flame)
