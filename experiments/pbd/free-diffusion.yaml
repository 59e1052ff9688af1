# The discs are too small to meet, and cross the seams of the box often. Each seed has other paths.
format: 1
summary: the mean squared displacement of free diffusion is 2 D t on each axis
model: pbd
box: {size: [4, 4]}
particles: {scene: lattice, spacing: 0.5}
parameters: {radius: 1e-9, diffusion: 0.5}
time: {end: 1, step: 2^-6}
seeds: 64
checks:
  - observable: {of: msd, exact: 2*2*0.5*t, from: 2^-6, to: 2^-9}
