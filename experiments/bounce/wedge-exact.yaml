format: 1
summary: balls fall into a sharp wedge, by the exact response
quick: true
model: bounce
dimension: 2
particles:
  list:
    - {x: 0, y: 0}
    - {x: 0.05, y: 1.2}
    - {x: -0.15, y: 1.6, vx: 1}
    - {x: 0.125, y: 1}
    - {x: 0.1, y: 1.9, vx: -2, vy: -3}
parameters:
  gravity: [0, -10]
  restitution: 0.6
  response: exact
  planes:
    - {point: [0, 0], normal: [6, 1]}
    - {point: [0, 0], normal: [-8, 1]}
time: {end: 3, step: 2^-6}
checks:
  - agreement
  - symmetry: {steps: 64}
  - containment
  - energy
