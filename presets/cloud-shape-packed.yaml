# cloud-shape folded into one channel, as Sébastien Hillaire's TileableVolumeNoise does, so that a
# ray march needs a quarter of the memory and no arithmetic.
version: 2
description: Cloud shapes in one channel, levelled to use the whole range
size: 128
format: r8
look: cloud
params:
  cells: {value: 8, min: 2, max: 16}    # of the largest layer
  erosion: {value: 1, min: 0, max: 2}   # how deeply the fine layers cut
let:
  puffs1: 1 - min(worley(cells=cells, metric=squared), 1)
  puffs2: 1 - min(worley(cells=cells * 2, metric=squared), 1)
  puffs4: 1 - min(worley(cells=cells * 4, metric=squared), 1)
  puffs7: 1 - min(worley(cells=cells * 7, metric=squared), 1)
  puffs8: 1 - min(worley(cells=cells * 8, metric=squared), 1)
  billows: (5 * puffs1 + 2 * puffs4 + puffs7) * 0.125
  shape: billows + perlin(cells=cells, weights=[8, 4, 1]) * (1 - billows)
  # cloud-shape's green, blue and alpha, weighted 5, 2 and 1.
  fine: (25 * puffs1 + 20 * puffs2 + 15 * puffs4 + 4 * puffs8) / 64
channels:
  # Unlevelled, this would use only the top fifth of the range.
  r: autolevel(remap(shape, (fine - 1) * erosion, 1, 0, 1))
