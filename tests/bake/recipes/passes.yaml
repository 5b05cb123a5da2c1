version: 1
size: 27x19x7
channels:
  rg: vec2(white(), value())
passes:
  - repeat: 25
    channels:
      r: 0.4 * prev.r + 0.3 * (fetch(prev, -1, 0, 1).r + fetch(prev, 0, voxel.x, 0).g)
  - repeat: 2
    edge: clamp
    channels:
      g: autolevel(blur(prev, sigma=1.3).r)
      b: sample(prev, p * 1.5 - 0.2).g
  - channels:
      a: length(gradient(blur(prev.b, sigma=0.7))) + sample(prev, p.zxy * 3).r
