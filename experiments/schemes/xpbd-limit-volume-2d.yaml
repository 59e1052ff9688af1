format: 1
summary: a triangle of compliant area, and two springs
model: xpbd
dimension: 2
particles:
  list:
    - {x: -0.5, y: -0.3, vx: 0.2, vy: 0.5, mass: 2}
    - {x: 0.5, y: -0.3, vx: 0.4, vy: -0.4}
    - {x: 0.1, y: 0.6, vx: -0.6, vy: 0.3, mass: 0.6}
parameters:
  constraints:
    - {kind: distance, ids: [0, 1], compliance: 0.2}
    - {kind: distance, ids: [1, 2], compliance: 0.3}
    - {kind: volume, ids: [0, 1, 2], rest: 0.6, compliance: 0.1}
time: {end: 1, step: 2^-4}
checks:
  - convergence: {from: 2^-5, to: 2^-9, every: 1/8}
  - material: {variations: false}
  - momentum
  - energy
  - angular-momentum
