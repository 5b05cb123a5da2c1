version: 2
size: 34x22x7
srgb: true
mips: true
channels:
  rgba: vec4(white(), 3 * perlin() - 1, p.x * p.y, white(seed=1))
