version: 1
size: 210x208x206
format: r16
channels:
  r: white()
passes:
  - edge: clamp
    channels:
      r: 0.5 * fetch(prev, -1, 2, 1).r + 0.25 * (fetch(prev, 2, -1, 0).r + prev.r)
  - channels:
      r: 0.5 * fetch(prev, 1, -2, -1).r + 0.25 * (fetch(prev, -1, 1, 0).r + prev.r)
