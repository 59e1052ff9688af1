format: 1
summary: a tetrahedron of compliant volume, and two springs
model: xpbd
dimension: 3
particles:
  list:
    - {x: -0.4, y: -0.3, z: -0.2, vz: 0.3, mass: 2}
    - {x: 0.6, y: -0.3, z: -0.2, vy: 0.6}
    - {x: -0.1, y: 0.6, z: -0.2, vx: -0.5, mass: 0.6}
    - {x: 0, y: 0, z: 0.6, vy: -0.2, mass: 1.4}
parameters:
  constraints:
    - {kind: distance, ids: [0, 1], compliance: 0.2}
    - {kind: distance, ids: [1, 2], compliance: 0.3}
    - {kind: volume, ids: [0, 1, 2, 3], rest: 0.16, compliance: 0.02}
time: {end: 1, step: 2^-4}
checks:
  - convergence: {from: 2^-5, to: 2^-9, every: 1/8}
  - material: {variations: false}
  - momentum
  - energy
  - angular-momentum
