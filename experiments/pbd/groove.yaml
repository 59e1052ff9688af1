# The error limit is about an eighth above the scheme's own error constant.
format: 1
summary: a sphere slides through the groove between two fixed ones
quick: true
model: pbd
dimension: 3
particles:
  list:
    - {x: 0, y: 0, z: -0.6, fixed: true}
    - {x: 0, y: 0, z: 0.6, fixed: true}
    - {x: -2, y: 0.3, z: 0, fx: 1}
parameters: {sweep: lexicographic}
time: {end: 4, step: 2^-6}
checks:
  - convergence: {oracle: sliding, from: 2^-6, to: 2^-12, order: 1, error: 0.43}
  - agreement
