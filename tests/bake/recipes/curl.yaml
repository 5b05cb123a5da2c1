version: 1
size: 21x30x11
channels:
  rgb: curl(cells=3)
  a: dot(curl2(cells=5), vec2(1, 3))
