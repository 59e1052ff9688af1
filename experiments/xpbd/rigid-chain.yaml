# Its end reaches (-0.497329, -3.967288).
format: 1
summary: a chain of four rods swings from a fixed end
model: xpbd
dimension: 2
particles:
  list: [{x: 0, y: 0, fixed: true}, {x: 0.6, y: -0.8}, {x: 1.2, y: -1.6}, {x: 1.8, y: -2.4}, {x: 2.4, y: -3.2}]
parameters:
  gravity: [0, -10]
  constraints:
    - {kind: distance, ids: [0, 1]}
    - {kind: distance, ids: [1, 2]}
    - {kind: distance, ids: [2, 3]}
    - {kind: distance, ids: [3, 4]}
time: {end: 1, step: 2^-7}
checks:
  - convergence: {oracle: ode, from: 2^-7, to: 2^-10, every: 1/16, order: 1, tolerance: 0.1, error: 2.8}
  - overlap: {from: 2^-5, to: 2^-9}
  - energy
