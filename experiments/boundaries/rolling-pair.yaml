# The error limit is about an eighth above the scheme's own error constant.
format: 1
summary: two discs roll past each other in shear, across the sliding seam
quick: true
model: pbd
dimension: 2
box: {size: [8, 6], shear: 1}
particles:
  list:
    - {x: 5, y: 5.625}
    - {x: 3.75, y: 0.1}
parameters: {force: [0, 0.125]}
time: {end: 4, step: 2^-4}
checks:
  - convergence: {oracle: sliding, from: 2^-4, to: 2^-8, order: 1, error: 0.29}
