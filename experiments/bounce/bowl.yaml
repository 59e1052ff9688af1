format: 1
summary: balls in a bowl with a peg, by the push-out response
quick: true
model: bounce
dimension: 2
particles:
  list:
    - {x: 0, y: -1}
    - {x: -0.6, y: 0.3}
    - {x: 0.5, y: 0.5, vx: 2}
    - {x: -0.8, y: -0.6}
    - {x: 0.05, y: 0.8}
    - {x: 0.3, y: -0.2, vx: -3, vy: 1}
    - {x: 0.6, y: -0.8, vx: 2.4, vy: 1.8}
parameters:
  gravity: [0, -10]
  restitution: 0.6
  response: push-out
  spheres:
    - {center: [0, 0], radius: 1, hollow: true}
    - {center: [-0.1, 0.25], radius: 0.25}
time: {end: 3, step: 2^-6}
checks:
  - agreement
  - symmetry: {steps: 64}
  - containment
  - energy
