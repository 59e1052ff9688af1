# The error limit is about an eighth above the scheme's own error constant.
format: 1
summary: a disc slides around a fixed one, by Jacobi sweeps
model: pbd
dimension: 2
particles:
  list:
    - {x: 0, y: 0, fixed: true}
    - {x: -2, y: 0.3, fx: 1}
parameters: {sweep: jacobi}
time: {end: 4, step: 2^-6}
checks:
  - convergence: {oracle: sliding, from: 2^-6, to: 2^-12, order: 1, error: 2}
  - agreement
