# Each function has slices of its own, so that no sum hides a last bit.
version: 1
size: 128x128x4
let:
  x: (white() - 0.5) * 40
  y: exp((white(seed=1) - 0.5) * 60)
  t: white(seed=2)
  u: vec3(x, t, p.y)
  v: vec3(t, p.x, x * t)
  first: vec4(x / y, sqrt(y), exp(x * 5 - 15), log(y))
  second: vec4(sin(x * 100), cos(x), pow(y, t * 2 - 1), pow(x, floor(t * 9) - 3))
  third: vec4(mix(x, y, t), smoothstep(-9, t, x), remap(x, t, 3, y, 2), mod(x, t + 0.1))
  geometry: vec2(normalize(cross(u, v)).y, length(u) * distance(u, v) - dot(u, v))
  steps: clamp(fract(x), 0.1, max(t, 0.5)) + step(t, 0.5) * saturate(abs(x)) - min(x, t)
  fourth: vec4(geometry, steps, y * 1e-30 * t + 1e-37 * (x >= 0) * (x != 1))
channels:
  rgba: select(voxel.z < 2, select(voxel.z == 0, first, second), select(voxel.z > 2, fourth, third))
