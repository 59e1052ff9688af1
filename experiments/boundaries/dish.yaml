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
time: {end: 6, step: 2^-6}
checks:
  - convergence: {oracle: sliding, from: 2^-6, to: 2^-10, order: 1}
