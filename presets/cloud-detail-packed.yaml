# cloud-detail folded into one channel, as Sébastien Hillaire's TileableVolumeNoise does.
version: 2
description: Cloud edge detail in one channel, levelled to use the whole range
size: 32
format: r8
look: cloud
params:
  cells: {value: 2, min: 1, max: 8}     # of the largest layer
let:
  puffs1: 1 - min(worley(cells=cells, metric=squared), 1)
  puffs2: 1 - min(worley(cells=cells * 2, metric=squared), 1)
  puffs4: 1 - min(worley(cells=cells * 4, metric=squared), 1)
  puffs8: 1 - min(worley(cells=cells * 8, metric=squared), 1)
channels:
  # cloud-detail's red, green and blue, weighted 5, 2 and 1. Levelling divides by the sum.
  r: autolevel(25 * puffs1 + 20 * puffs2 + 15 * puffs4 + 4 * puffs8)
