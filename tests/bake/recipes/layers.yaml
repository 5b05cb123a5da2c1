version: 1
size: 17x9x3
channels:
  r: worley(cells=60, octaves=128, lacunarity=1.02, gain=1)
  g: perlin(cells=60, octaves=128, lacunarity=1.02, gain=0.99)
