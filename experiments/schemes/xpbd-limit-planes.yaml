format: 1
summary: two balls slide down the first and the last of 17 planes
model: xpbd
dimension: 3
particles:
  list:
    - {x: -1.925, y: 1.6, z: 0, vz: 0.5}
    - {x: 1.925, y: 1.6, z: 0, vz: -0.5}
parameters:
  gravity: [0, -4, 0]
  radius: 0.125
  planes:
    - {point: [0, 0, 0], normal: [3, 4, 0]}
    - {point: [0, -1, 0], normal: [0, 1, 0]}
    - {point: [0, -2, 0], normal: [0, 1, 0]}
    - {point: [0, -3, 0], normal: [0, 1, 0]}
    - {point: [0, -4, 0], normal: [0, 1, 0]}
    - {point: [0, -5, 0], normal: [0, 1, 0]}
    - {point: [0, -6, 0], normal: [0, 1, 0]}
    - {point: [0, -7, 0], normal: [0, 1, 0]}
    - {point: [0, -8, 0], normal: [0, 1, 0]}
    - {point: [0, -9, 0], normal: [0, 1, 0]}
    - {point: [0, -10, 0], normal: [0, 1, 0]}
    - {point: [0, -11, 0], normal: [0, 1, 0]}
    - {point: [0, -12, 0], normal: [0, 1, 0]}
    - {point: [0, -13, 0], normal: [0, 1, 0]}
    - {point: [0, -14, 0], normal: [0, 1, 0]}
    - {point: [0, -15, 0], normal: [0, 1, 0]}
    - {point: [0, 0, 0], normal: [-3, 4, 0]}
time: {end: 0.25, step: 2^-5}
checks:
  - convergence: {from: 2^-5, to: 2^-8, every: 1/32}
