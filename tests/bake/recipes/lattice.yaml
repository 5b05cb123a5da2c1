version: 1
size: 33x20x9
seed: 3
channels:
  r: value(cells=3, octaves=3) + value(interp=cubic) - value(interp=linear)
  g: perlin(cells=2.5, octaves=3, lacunarity=2.3, fractal=ridged)
  b: simplex(cells=vec3(1, 7, 2), fractal=billow, seed=9)
  a: white() * perlin(cells=50, fractal=pingpong)
