format: 1
summary: two triangles on a compliant hinge flap and tumble, at second order
model: xpbd
dimension: 3
particles:
  list:
    - {x: 0, y: 0, z: 0, vz: 0.3}
    - {x: 1, y: 0, z: 0, vy: 0.4}
    - {x: 0.4, y: 0.9, z: 0, vz: 0.8}
    - {x: 0.6, y: -0.7, z: 0.5, vx: 0.5}
parameters:
  integrator: bdf2
  constraints:
    - {kind: distance, ids: [0, 1], compliance: 0.05}
    - {kind: distance, ids: [0, 2], compliance: 0.05}
    - {kind: distance, ids: [1, 2], compliance: 0.05}
    - {kind: distance, ids: [0, 3], compliance: 0.05}
    - {kind: distance, ids: [1, 3], compliance: 0.05}
    - {kind: bend, ids: [0, 1, 2, 3], rest: 0, compliance: 0.25}
time: {end: 1, step: 2^-7}
checks:
  - convergence: {oracle: ode, from: 2^-7, to: 2^-10, every: 1/16, order: 2, tolerance: 0.1, error: 5.25}
  - material
  - energy
  - angular-momentum
