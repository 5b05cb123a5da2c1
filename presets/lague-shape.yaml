# The cell counts and weights of the shape texture in Sebastian Lague's Clouds project.
version: 2
description: Cloud shapes in the style of Sebastian Lague, as four ever finer Worley mixes
size: 132
format: rgba8
look: cloud
params:
  scale: {value: 1, min: 0.5, max: 2}       # multiplies the cell counts
  roughness: {value: 1, min: 0, max: 1.5}   # multiplies each channel's persistence
let:
  k: roughness * vec4(0.65, 0.33, 0.58, 0.74)
  # Layers count 1, k and k squared. Dividing by the cells measures distance in tiles.
  red: worley(cells=[3 * scale, 7 * scale, 11 * scale], weights=[1 / 3, k.r / 7, k.r * k.r / 11])
  green: worley(cells=[9 * scale, 15 * scale, 23 * scale], weights=[1 / 9, k.g / 15, k.g * k.g / 23])
  blue: worley(cells=[13 * scale, 28 * scale, 42 * scale], weights=[1 / 13, k.b / 28, k.b * k.b / 42])
  alpha: worley(cells=[20 * scale, 31 * scale, 45 * scale], weights=[1 / 20, k.a / 31, k.a * k.a / 45])
channels:
  rgba: autolevel(1 - vec4(red, green, blue, alpha))
