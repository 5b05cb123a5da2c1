# The large shapes of a volumetric cloud. The layers and weights are those of Sébastien Hillaire's
# TileableVolumeNoise, after Andrew Schneider's chapter in GPU Pro 7.
version: 2
description: Cloud shapes, with Perlin-Worley in red and ever finer Worley puffs in green, blue and alpha
size: 128
format: rgba8
look: cloud
params:
  creases: {value: 1, min: 0.5, max: 3} # how deep the gaps between the puffs are
  fill: {value: 1, min: 0, max: 1.25}   # how far Perlin noise fills them in red
  cells: {value: 8, min: 2, max: 16}    # of the largest layer
let:
  # Inverted squared distance: round puffs with creases between them.
  puffs1: 1 - min(creases * worley(cells=cells, metric=squared), 1)
  puffs2: 1 - min(creases * worley(cells=cells * 2, metric=squared), 1)
  puffs4: 1 - min(creases * worley(cells=cells * 4, metric=squared), 1)
  puffs7: 1 - min(creases * worley(cells=cells * 7, metric=squared), 1)
  puffs8: 1 - min(creases * worley(cells=cells * 8, metric=squared), 1)
  billows: (5 * puffs1 + 2 * puffs4 + puffs7) * 0.125
  haze: perlin(cells=cells, weights=[8, 4, 1])
channels:
  r: billows + fill * haze * (1 - billows)
  g: (5 * puffs1 + 2 * puffs2 + puffs4) * 0.125
  b: (5 * puffs2 + 2 * puffs4 + puffs8) * 0.125
  a: (3 * puffs4 + puffs8) * 0.25
