format: 1
summary: two springs join the same two particles
model: xpbd
dimension: 3
particles:
  list:
    - {x: 0, y: 0, z: 0, vx: -0.5, vz: 0.5}
    - {x: 0.8, y: 0.6, z: 0, vx: 0.5, mass: 2}
parameters:
  constraints:
    - {kind: distance, ids: [0, 1], rest: 0.8, compliance: 0.5}
    - {kind: distance, ids: [0, 1], rest: 1.1, compliance: 0.25}
time: {end: 0.5, step: 2^-5}
checks:
  - convergence: {from: 2^-5, to: 2^-9, every: 1/16}
