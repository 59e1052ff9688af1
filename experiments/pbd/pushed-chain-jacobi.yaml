# The error limit is about an eighth above the scheme's own error constant.
format: 1
summary: one disc pushes four others along a line, by Jacobi sweeps
quick: true
model: pbd
dimension: 2
particles:
  list:
    - {x: 0, y: 0, fx: 1}
    - {x: 1.3, y: 0}
    - {x: 2.6, y: 0}
    - {x: 3.9, y: 0}
    - {x: 5.2, y: 0}
parameters: {sweep: jacobi}
time: {end: 4, step: 2^-6}
checks:
  - convergence: {oracle: chain, from: 2^-6, to: 2^-12, order: 1, error: 4.5}
  - overlap: {from: 2^-6, to: 2^-9}
  - agreement
