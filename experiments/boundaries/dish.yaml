# The error limit is about an eighth above the scheme's own error constant.
format: 1
summary: a disc crosses a round dish that lies over both seams, and slides along its rim
quick: true
model: pbd
dimension: 2
box: {size: [8, 8]}
particles: {list: [{x: 6.5, y: 1.5}]}
parameters:
  force: [1, -0.5]
  spheres: [{center: [7.5, 7.5], radius: 3, hollow: true}]
time: {end: 6, step: 2^-4}
checks:
  - convergence: {oracle: sliding, from: 2^-4, to: 2^-8, order: 1, error: 0.125}
