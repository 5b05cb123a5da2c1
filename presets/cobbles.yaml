# Worn stones in mortar. The normal's green points up the image, as in OpenGL, Godot, Unity and
# Blender; set `green` to -1 for DirectX and Unreal.
version: 2
description: 2D cobblestones, with a normal map in red, green and blue and the height in alpha
size: [512, 512]
format: rgba8
look: solid
params:
  cells: {value: 7, min: 3, max: 16}        # stones across the tile
  joint: {value: 0.02, min: 0, max: 0.2}    # the mortar's width
  wear: {value: 0.5, min: 0, max: 1}
  relief: {value: 0.25, min: 0, max: 0.6}   # the height from 0 to 1, in stones
  green: {value: 1, min: -1, max: 1}
let:
  stone_size: max(size.x, size.y) / cells   # in pixels
  bent: p + vec3(curl2(cells=cells * 1.5, octaves=2, gain=0.3), 0) * 0.05 / cells
  # Blurring the cells' borders rounds the stones' corners.
  stones: blur(prev.rg, sigma=0.065 * stone_size)
  inside: saturate((stones.r - 0.08 - joint) / 0.55)
  dome: (1 - pow(1 - inside, 3)) * (0.6 + 0.25 * stones.g)
  pits: supersimplex(cells=cells * 2, octaves=4, gain=0.5) - 0.5
  grit: perlin(cells=cells * 12) - 0.5
  slope: gradient(prev.a).xy * relief * stone_size
channels:
  r: worley(cells=cells, jitter=0.75, output=gap, at=bent)
  g: worley(cells=cells, jitter=0.75, output=id, at=bent)
passes:
  - channels:
      a: smax(dome + 0.3 * wear * pits, 0.12 + 0.1 * pits + 0.06 * grit, 0.06)
  - channels:
      rgb: 0.5 + 0.5 * normalize(vec3(-slope.x, green * slope.y, 1))
