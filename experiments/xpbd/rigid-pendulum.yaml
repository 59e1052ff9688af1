# Its angle follows Jacobi's elliptic functions.
format: 1
summary: a rigid pendulum swings from the horizontal
model: xpbd
dimension: 2
particles: {list: [{x: 0, y: 0, fixed: true}, {x: 1, y: 0}]}
parameters:
  gravity: [0, -10]
  constraints: [{kind: distance, ids: [0, 1]}]
time: {end: 2, step: 2^-7}
checks:
  - convergence: {oracle: rod, from: 2^-7, to: 2^-10, every: 1/8, order: 1, tolerance: 0.1, error: 37}
  - overlap: {from: 2^-7, to: 2^-10}
  - energy
