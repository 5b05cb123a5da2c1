version: 2
size: 33x20x9
channels:
  r: value(cells=3, octaves=3)
  g: value(interp=cubic, shift=0.7) - value(interp=linear, shift=1)
  b: value(cells=50) + value(at=p * 3 - 1)
