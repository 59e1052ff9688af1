format: 1
summary: four unequal masses on springs spin, shake and fall
model: xpbd
dimension: 2
particles:
  list:
    - {id: 1, x: -0.5, y: -0.4, vx: 0.7, vy: -0.3, mass: 1}
    - {id: 2, x: 0.6, y: -0.3, vx: 0.4, vy: 0.9, mass: 2.5}
    - {id: 4, x: 0.1, y: 0.6, vx: -0.8, vy: 0.4, mass: 0.6}
    - {id: 7, x: -0.9, y: 0.7, vx: -0.6, vy: -0.5, mass: 1.5}
parameters:
  gravity: [0.3, -1]
  constraints:
    - {kind: distance, ids: [1, 2], rest: 0.9, compliance: 0.2}
    - {kind: distance, ids: [4, 2], rest: 1.2, compliance: 0.3}
    - {kind: distance, ids: [1, 4], rest: 1, compliance: 0.25}
    - {kind: distance, ids: [7, 4], rest: 0.8, compliance: 0.4}
time: {end: 1, step: 2^-4}
checks:
  - convergence: {from: 2^-5, to: 2^-9, every: 1/8}
  - momentum
  - material
  - angular-momentum
  - energy
  - symmetry: {steps: 8}
  - continuity: {steps: 4}
