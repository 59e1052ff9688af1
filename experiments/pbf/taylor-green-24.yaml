# The error limit is about an eighth above the scheme's own error constant.
format: 1
summary: a drifting vortex on 24 x 24 particles, against RK4 on the limit ODE
model: pbf
dimension: 2
box: {size: [24, 24]}
particles: {scene: lattice, flow: taylor-green, drift: [0.75, 0.625]}
parameters: {support: 2.5, compliance: 0.04, viscosity: 2, tensile: 1}
time: {end: 1, step: 2^-6}
checks:
  - convergence: {oracle: rk4, resolution: 2^-8, from: 2^-5, to: 2^-11, every: 2^-3, order: 1, tolerance: 0.1, velocity: true, error: 0.105}
  - momentum
  - agreement
  - neighbors
  - translation
  - tiling
  - symmetry
