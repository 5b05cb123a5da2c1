# The small texture that erodes the edges of cloud-shape. The layers and weights are those of
# Sébastien Hillaire's TileableVolumeNoise, after Andrew Schneider's chapter in GPU Pro 7.
version: 2
description: Cloud edge detail, with ever finer Worley puffs in red, green and blue
size: 32
format: rgba8
look: cloud
params:
  cells: {value: 2, min: 1, max: 8}     # of the largest layer
let:
  # Inverted squared distance: round puffs with creases between them.
  puffs1: 1 - min(worley(cells=cells, metric=squared), 1)
  puffs2: 1 - min(worley(cells=cells * 2, metric=squared), 1)
  puffs4: 1 - min(worley(cells=cells * 4, metric=squared), 1)
  puffs8: 1 - min(worley(cells=cells * 8, metric=squared), 1)
channels:
  r: (5 * puffs1 + 2 * puffs2 + puffs4) * 0.125
  g: (5 * puffs2 + 2 * puffs4 + puffs8) * 0.125
  b: (3 * puffs4 + puffs8) * 0.25
