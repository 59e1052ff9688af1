format: 1
summary: a squeezed tetrahedron of springs regains its volume while it tumbles
model: xpbd
dimension: 3
particles:
  list:
    - {x: 0, y: 0, z: 0, vz: 0.3}
    - {x: 1, y: 0, z: 0, vy: 0.6}
    - {x: 0.3, y: 0.9, z: 0, vx: -0.5}
    - {x: 0.4, y: 0.3, z: 0.8, vy: -0.2}
parameters:
  constraints:
    - {kind: distance, ids: [0, 1], compliance: 0.1}
    - {kind: distance, ids: [0, 2], compliance: 0.1}
    - {kind: distance, ids: [0, 3], compliance: 0.1}
    - {kind: distance, ids: [1, 2], compliance: 0.1}
    - {kind: distance, ids: [1, 3], compliance: 0.1}
    - {kind: distance, ids: [2, 3], compliance: 0.1}
    - {kind: volume, ids: [0, 1, 2, 3], rest: 0.16, compliance: 0.004}
time: {end: 1, step: 2^-7}
checks:
  - convergence: {oracle: ode, from: 2^-7, to: 2^-10, every: 1/16, order: 1, tolerance: 0.1, error: 0.96}
  - material
  - energy
  - angular-momentum
