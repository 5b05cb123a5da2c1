# Operations that a compiler may derive from each other by a change of sign.
version: 1
size: 23x9x5
let:
  a: white() - 0.3
  b: curl().x
channels:
  r: (a - b) / (2 + abs(b - a)) + min(b - a, a - b)
  g: a * 3 + floor(a * -3) + sqrt(abs(a * -1)) + (0 - b) * exp(-b)
  b: smoothstep(a, b, p.x) - smoothstep(b, a, p.y) + (1 - a) * sin(a - 1)
  a: b - a
