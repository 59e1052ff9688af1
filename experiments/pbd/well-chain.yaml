# The error limit is about an eighth above the scheme's own error constant.
format: 1
summary: five discs on a line gather in a well
model: pbd
dimension: 2
particles:
  list:
    - {x: -3.1, y: 0}
    - {x: -1.7, y: 0}
    - {x: 0.2, y: 0}
    - {x: 1.4, y: 0}
    - {x: 3.6, y: 0}
parameters: {sweep: lexicographic, attraction: 1}
time: {end: 2, step: 2^-6}
checks:
  - convergence: {oracle: chain, from: 2^-6, to: 2^-12, order: 1, error: 5.6}
  - overlap: {from: 2^-6, to: 2^-9}
  - momentum
  - agreement
