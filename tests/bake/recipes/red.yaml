version: 1
size: 33x18x5
channels:
  r: 1.2 * white() - 0.1
