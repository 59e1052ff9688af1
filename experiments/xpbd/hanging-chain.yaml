# Each spring bears the weights below it, so the end sinks by (4 + 3 + 2 + 1) * 10/100 = 1.
format: 1
summary: a chain of damped springs sinks to its static stretch
model: xpbd
dimension: 2
particles: {list: [{x: 0, y: 0, fixed: true}, {x: 0, y: -1}, {x: 0, y: -2}, {x: 0, y: -3}, {x: 0, y: -4}]}
parameters:
  gravity: [0, -10]
  constraints:
    - {kind: distance, ids: [0, 1], compliance: 0.01, damping: 40}
    - {kind: distance, ids: [1, 2], compliance: 0.01, damping: 40}
    - {kind: distance, ids: [2, 3], compliance: 0.01, damping: 40}
    - {kind: distance, ids: [3, 4], compliance: 0.01, damping: 40}
time: {end: 6, step: 2^-9}
checks:
  - convergence: {oracle: modes, from: 2^-9, to: 2^-12, every: 3/8, order: 1, error: 32}
  - material
  - energy
