format: 1
summary: a ball is thrown at each wall
model: xpbd
dimension: 2
box: {size: [2, 2], origin: [-1, -1], periodic: none}
vary:
  parameters.friction: [0, 0.25]
particles:
  list:
    - {x: -0.6, y: 0, vx: -1.1, vy: 0.7}
    - {x: 0.6, y: 0, vx: 1.3, vy: -0.8}
    - {x: 0, y: -0.6, vx: -0.6, vy: -0.9}
    - {x: 0, y: 0.6, vx: 0.9, vy: 1.2}
parameters:
  radius: 0.25
time: {end: 0.5, step: 2^-5}
checks:
  - convergence: {from: 2^-5, to: 2^-9, every: 1/16}
