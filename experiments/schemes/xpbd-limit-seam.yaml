format: 1
summary: unequal masses on springs drift through the corner of a periodic box
model: xpbd
dimension: 3
box: {size: [3.1, 3.3, 2.9], origin: [-0.4, -0.5, -0.3]}
particles:
  list:
    - {x: -0.2, y: -0.3, z: 0.1, vx: -0.9, vy: -0.6, vz: -0.8, mass: 2}
    - {x: 2.2, y: 0.1, z: 2.4, vx: -0.9, vy: -0.6, vz: -0.8}
    - {x: 0.3, y: 2.3, z: 0.4, vx: -1.2, vy: 0.9, vz: -0.5, mass: 0.6}
parameters:
  constraints:
    - {kind: distance, ids: [0, 1], rest: 0.8, compliance: 0.2}
    - {kind: distance, ids: [2, 0], rest: 1, compliance: 0.3}
time: {end: 1, step: 2^-5}
checks:
  - convergence: {from: 2^-5, to: 2^-9, every: 1/8}
