format: 1
summary: two balls that a spring joins run into each other
model: xpbd
dimension: 3
particles:
  list:
    - {x: 0, y: 0, z: 0, vx: 1, vy: 0.25, radius: 0.375}
    - {x: 1, y: 0, z: 0, vx: -1, radius: 0.5, mass: 2}
parameters:
  constraints: [{kind: distance, ids: [0, 1], rest: 0.5, compliance: 1}]
time: {end: 0.5, step: 2^-5}
checks:
  - convergence: {from: 2^-5, to: 2^-9, every: 1/16}
