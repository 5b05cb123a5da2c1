# The cell counts and weights of the detail texture in Sebastian Lague's Clouds project.
version: 2
description: Cloud edge detail in the style of Sebastian Lague, as three ever finer Worley mixes
size: 64
format: rgba8
look: cloud
params:
  scale: {value: 1, min: 0.25, max: 2}      # multiplies the cell counts
  roughness: {value: 1, min: 0, max: 1.5}   # multiplies each channel's persistence
let:
  k: roughness * vec3(0.76, 0.5, 0.5)
  # Layers count 1, k and k squared. Dividing by the cells measures distance in tiles.
  red: worley(cells=[8 * scale, 18 * scale, 20 * scale], weights=[1 / 8, k.r / 18, k.r * k.r / 20])
  green: worley(cells=[13 * scale, 24 * scale, 28 * scale], weights=[1 / 13, k.g / 24, k.g * k.g / 28])
  blue: worley(cells=[20 * scale, 28 * scale, 32 * scale], weights=[1 / 20, k.b / 28, k.b * k.b / 32])
channels:
  rgb: autolevel(1 - vec3(red, green, blue))
