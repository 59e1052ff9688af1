format: 1
summary: two balls slide down the first and the last of 17 spheres
model: xpbd
dimension: 3
particles:
  list:
    - {x: 0.25, y: 0.75, z: 0.375}
    - {x: 3.25, y: 0.75, z: 0.375}
parameters:
  gravity: [0, -4, 0]
  radius: 0.125
  spheres:
    - {center: [0, 0, 0], radius: 0.75}
    - {center: [0.0, -2, 0], radius: 0.1}
    - {center: [0.25, -2, 0], radius: 0.1}
    - {center: [0.5, -2, 0], radius: 0.1}
    - {center: [0.75, -2, 0], radius: 0.1}
    - {center: [1.0, -2, 0], radius: 0.1}
    - {center: [1.25, -2, 0], radius: 0.1}
    - {center: [1.5, -2, 0], radius: 0.1}
    - {center: [1.75, -2, 0], radius: 0.1}
    - {center: [2.0, -2, 0], radius: 0.1}
    - {center: [2.25, -2, 0], radius: 0.1}
    - {center: [2.5, -2, 0], radius: 0.1}
    - {center: [2.75, -2, 0], radius: 0.1}
    - {center: [3.0, -2, 0], radius: 0.1}
    - {center: [3.25, -2, 0], radius: 0.1}
    - {center: [3.5, -2, 0], radius: 0.1}
    - {center: [3, 0, 0], radius: 0.75}
time: {end: 0.25, step: 2^-5}
checks:
  - convergence: {from: 2^-5, to: 2^-8, every: 1/32}
