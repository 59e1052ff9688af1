# The error limit is about an eighth above the scheme's own error constant.
format: 1
summary: two unequal spheres roll past each other while they drift through the sliding seam, at a large strain
model: pbd
dimension: 3
box: {size: [8, 6, 5], shear: 1}
particles:
  list:
    - {x: 5, y: 5.25, z: 4.875, radius: 0.625, mass: 3}
    - {x: 3.5, y: 5.75, z: 0.25}
parameters: {force: [0, 0.25, 0], sweep: jacobi}
time: {start: 1000.25, end: 1004.25, step: 2^-5}
checks:
  - convergence: {oracle: sliding, from: 2^-5, to: 2^-9, order: 1, error: 0.58}
