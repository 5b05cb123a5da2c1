# The functions that are formulas, supersimplex, and match.
size: [19, 17, 15]
format: rgba32f
inputs:
  large: {file: large.raw, size: 23x17x9, format: r8}
let:
  q: rotate(p - 0.5, vec3(1, 2, 3), 7 * p.y)
channels:
  r: smin(sphere(q, 0.3), box(q, vec3(0.4, 0.1, 0.2)), 0.2) + atan2(q.z, q.x)
  g: smax(torus(q, 0.3, 0.1), capsule(q, vec3(0.1, -0.3, 0), 0.2, 0.1), 0.3)
  b: ramp(supersimplex(cells=3, octaves=2), [0.3, 0.5, 0.5, 0.6], [1, q.x, -2, 0.3])
  a: match(perlin(), large.r)
