# A test card for importers. Three arms leave the corner at voxel (0, 0, 0): red along x, green
# along y and blue along z. Behind them each colour brightens along its own axis.
version: 2
description: Shows which way is which, with x in red, y in green and z in blue; does not tile
size: 64
format: rgba8
look: glow
params:
  thickness: {value: 0.125, min: 0.03, max: 0.3}
let:
  inside: p < thickness
  # Unequal lengths tell the arms apart even if the channels are swapped.
  arms: inside.yzx * inside.zxy * (p < vec3(0.9, 0.7, 0.5))
  on_arm: max(arms.x, max(arms.y, arms.z))
channels:
  rgb: select(on_arm, arms, 0.6 * p)
  a: select(on_arm, 1, 0.25)
