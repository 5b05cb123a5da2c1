# Worn stones in mortar. The normal's green points up the image, as in OpenGL, Godot, Unity and
# Blender; set `green` to -1 for DirectX and Unreal.
version: 2
description: 2D cobblestones, with a normal map in red, green and blue and the height in alpha
size: [512, 512]
format: rgba8
params:
  cells: {value: 7, min: 3, max: 16}        # stones across the tile
  joint: {value: 0.06, min: 0, max: 0.2}    # the mortar's width
  wear: {value: 0.5, min: 0, max: 1}
  relief: {value: 0.25, min: 0, max: 0.6}   # the height from 0 to 1, in stones
  green: {value: 1, min: -1, max: 1}
let:
  bent: p + vec3(curl2(cells=cells * 1.5, octaves=2, gain=0.3), 0) * 0.08 / cells
  near: worley(cells=cells, jitter=0.7, metric=squared, at=bent)
  gap: worley(cells=cells, jitter=0.7, metric=squared, output=gap, at=bent)
  stone: worley(cells=cells, jitter=0.7, metric=squared, output=id, at=bent)
  inside: saturate((gap - joint - 0.3 * near * near) / 0.7)
  dome: (1 - pow(1 - inside, 3)) * (0.65 + 0.3 * stone - 0.3 * near)
  pits: supersimplex(cells=cells * 2, octaves=3, gain=0.45) - 0.5
  slope: gradient(prev.a).xy * size.xy * relief / cells
channels:
  a: smax(dome + 0.25 * wear * pits, 0.12 + 0.1 * pits, 0.08)
passes:
  - channels:
      rgb: 0.5 + 0.5 * normalize(vec3(-slope.x, green * slope.y, 1))
