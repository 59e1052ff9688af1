format: 1
summary: three unequal masses on two rods tumble, from velocities that the rods allow
model: xpbd
dimension: 2
particles:
  list:
    - {x: -0.6, y: -0.8, vx: 0.8, vy: -0.6, mass: 2}
    - {x: 0, y: 0, mass: 1}
    - {x: 0.8, y: -0.6, vx: 0.9, vy: 1.2, mass: 0.5}
parameters:
  constraints: [{kind: distance, ids: [0, 1]}, {kind: distance, ids: [1, 2]}]
time: {end: 1, step: 2^-4}
checks:
  - convergence: {from: 2^-5, to: 2^-9, every: 1/8}
  - momentum
  - overlap: {from: 2^-4, to: 2^-7}
  - angular-momentum
  - energy
