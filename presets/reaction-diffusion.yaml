# Alan Turing's morphogenesis (1952) in the form of David Young's model (1984): an activator spreads
# a little way, its inhibitor further, and the pattern grows where the activator wins. A blur does
# in one step what takes a stencil dozens. A larger volume holds more folds of the same width.
version: 2
description: A coral-like Turing pattern, grown from noise by reaction and diffusion
size: 64
format: r8
look: solid
params:
  spread: {value: 1.4, min: 1, max: 4}      # of the activator, in voxels; sets the width of the folds
  feed: {value: 0, min: -1, max: 1}         # spots below 0, a maze at 0, holes above
  steps: {value: 16, min: 0, max: 60}
let:
  activator: blur(prev.r, sigma=spread)
  inhibitor: blur(prev.r, sigma=1.5 * spread)
  growth: activator - 0.5 + 3.5 * (activator - inhibitor) + 0.07 * feed
channels:
  r: white()
passes:
  - repeat: steps
    channels:
      # Saturates smoothly, which leaves soft edges to filter.
      r: 0.5 + 0.5 * growth / sqrt(0.1 + growth * growth)
