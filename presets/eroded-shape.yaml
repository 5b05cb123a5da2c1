# A ring, from the torus among Inigo Quilez's distance functions, weathered by noise. The distance
# is in tiles and negative inside. It never overstates, so a ray can step by the whole of it.
version: 2
description: The signed distance to a stone ring eroded by noise; does not tile
size: 128
format: r16f
look: solid
params:
  radius: {value: 0.32, min: 0.1, max: 0.33}
  thickness: {value: 0.16, min: 0.08, max: 0.16}
  erosion: {value: 0.6, min: 0, max: 1}
let:
  q: p - 0.5
  ring: length(vec2(length(q.xy) - radius, q.z)) - thickness
  # Round hollows that meet in sharp ridges, as wind and salt leave them.
  hollows: saturate(1 - 2.2 * worley(cells=[6, 15], weights=[2, 1], metric=squared))
  wear: perlin(cells=3, octaves=2)
  eroded: ring + erosion * 0.26 * wear * hollows
channels:
  # Dividing undoes the slope that the noise adds. Erosion only takes stone away, so further out
  # the plain ring is a safe and better guess.
  r: max(ring, eroded / (1 + 6 * erosion))
