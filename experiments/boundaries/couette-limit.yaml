format: 1
summary: a small sheared fluid crosses the sliding seam, against RK4 on the limit ODE
model: pbf
dimension: 2
box: {size: [6, 6], shear: 0.25}
particles: {scene: lattice, flow: couette, drift: [0, 1.25], jitter: 0.05}
parameters: {support: 2.5, compliance: 0.04, viscosity: 2}
time: {end: 0.5, step: 2^-6}
checks:
  - convergence: {oracle: rk4, resolution: 2^-8, from: 2^-6, to: 2^-9, every: 2^-3, order: 1, tolerance: 0.1, velocity: true}
