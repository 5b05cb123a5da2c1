version: 1
size: 22x17x6
channels:
  rgba: vec4(white(), p.x, 3 * white(seed=1) - 1, 1e-4 * white(seed=2))
