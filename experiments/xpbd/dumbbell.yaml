format: 1
summary: a rigid dumbbell spins, and loses angular momentum at first order
model: xpbd
dimension: 2
particles: {list: [{x: -0.5, y: 0, vy: -1}, {x: 0.5, y: 0, vy: 1}]}
parameters:
  constraints: [{kind: distance, ids: [0, 1]}]
time: {end: 2, step: 2^-7}
checks:
  - convergence: {oracle: rod, from: 2^-7, to: 2^-10, every: 1/8, order: 1, error: 8.9}
  - angular-momentum
  - energy
