# The mass is at 1 + 0.25 cos 4t. The error limit is about an eighth above the scheme's own error constant.
format: 1
summary: a mass on a spring, whatever the sweep and the iteration count
model: xpbd
dimension: 2
particles: {list: [{x: 0, y: 0, fixed: true}, {x: 1.25, y: 0}]}
parameters:
  constraints: [{kind: distance, ids: [0, 1], rest: 1, compliance: 1/16}]
vary:
  parameters.iterations: [1, 4]
  parameters.sweep: [listed, jacobi]
time: {end: 2, step: 2^-7}
checks:
  - convergence: {oracle: modes, from: 2^-7, to: 2^-10, every: 1/8, order: 1, error: 3.55}
  - material: {variations: false}
  - energy
