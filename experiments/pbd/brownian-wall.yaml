# A step misses the part of a path that dips into the wall and comes back, which is of the size sqrt(h).
format: 1
summary: discs diffuse against a floor that reflects them, at order 1/2
model: pbd
dimension: 2
box: {size: [96, 12], periodic: x}
particles:
  list:
    - {x: 3, y: 0.55}
    - {x: 9, y: 0.55}
    - {x: 15, y: 0.55}
    - {x: 21, y: 0.55}
    - {x: 27, y: 0.55}
    - {x: 33, y: 0.55}
    - {x: 39, y: 0.55}
    - {x: 45, y: 0.55}
    - {x: 51, y: 0.55}
    - {x: 57, y: 0.55}
    - {x: 63, y: 0.55}
    - {x: 69, y: 0.55}
    - {x: 75, y: 0.55}
    - {x: 81, y: 0.55}
    - {x: 87, y: 0.55}
    - {x: 93, y: 0.55}
parameters: {force: [0, -0.5], diffusion: 0.1}
time: {end: 1, step: 2^-5}
checks:
  - convergence: {oracle: brownian, from: 2^-4, to: 2^-11, order: 0.5, tolerance: 0.15}
  - containment
  - agreement
