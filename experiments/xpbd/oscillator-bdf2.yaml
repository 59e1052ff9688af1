format: 1
summary: a mass on a spring, at second order
model: xpbd
dimension: 2
particles: {list: [{x: 0, y: 0, fixed: true}, {x: 1.25, y: 0}]}
parameters:
  integrator: bdf2
  constraints: [{kind: distance, ids: [0, 1], rest: 1, compliance: 1/16}]
time: {end: 2, step: 2^-7}
checks:
  - convergence: {oracle: modes, from: 2^-7, to: 2^-10, every: 1/8, order: 2, error: 12.4}
  - material
  - energy
