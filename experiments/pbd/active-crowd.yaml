# Each disc pushes on in its own direction. Paths at different steps soon part, but their statistics converge.
format: 1
summary: the mean squared displacement of a crowd of driven discs converges over 32 packings
model: pbd
box: {size: [6, 6]}
particles: {scene: lattice, jitter: 0.04, drive: 1}
parameters: {radius: 0.45}
time: {end: 8, step: 0.02}
seeds: 32
checks:
  - observable: {of: msd, from: 0.2, to: 0.005}
