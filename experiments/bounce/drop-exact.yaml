# The error limit is one that only an exact scheme meets.
format: 1
summary: the exact response matches the closed form to rounding
model: bounce
dimension: 2
box: {size: [4, 2.5], periodic: x}
particles: {scene: row, count: 64, first: [0.03125, 1], offset: [0.0625, 1/64]}
parameters: {gravity: [0, -10], restitution: 0.7, response: exact}
time: {end: 1.5, step: 2^-6}
checks:
  - convergence: {oracle: ballistic, from: 2^-6, to: 2^-12, error: 1e-9}
  - agreement
  - containment
  - energy
