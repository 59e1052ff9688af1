# The error limit is about an eighth above the scheme's own error constant.
format: 1
summary: two discs collide across the periodic seam
quick: true
model: pbd
dimension: 2
box: {size: [8, 8]}
particles:
  list:
    - {x: 6.75, y: 4.3, fx: 1.5}
    - {x: 0.75, y: 4, fx: -0.5}
parameters: {sweep: lexicographic}
time: {end: 2, step: 2^-6}
checks:
  - convergence: {oracle: sliding, from: 2^-6, to: 2^-12, order: 1, error: 0.7}
  - momentum
  - agreement
  - translation
