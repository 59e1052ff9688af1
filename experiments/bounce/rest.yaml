# The error limit is one that only an exact scheme meets.
format: 1
summary: the exact response follows endless bounces to rest
quick: true
model: bounce
dimension: 2
box: {size: [2, 1.5], periodic: x}
particles:
  list:
    - {x: 1, y: 1}
parameters: {gravity: [0, -10], restitution: 0.7, response: exact}
time: {end: 3, step: 2^-6}
checks:
  - convergence: {oracle: ballistic, from: 2^-6, to: 2^-10, error: 1e-9}
  - agreement
  - energy
