format: 1
summary: a drifting vortex on 6 x 6 particles, against RK4 on the limit ODE
quick: true
model: pbf
dimension: 2
box: {size: [6, 6]}
particles: {scene: lattice, flow: taylor-green, drift: [0.75, 0.625]}
parameters: {support: 2.5, compliance: 0.04, viscosity: 2, tensile: 1}
time: {end: 0.5, step: 2^-6}
checks:
  - convergence: {oracle: rk4, resolution: 2^-7, from: 2^-6, to: 2^-9, every: 2^-3, order: 1, tolerance: 0.1, velocity: true}
