format: 1
summary: a sliding ball keeps sliding, and a resting one rests
quick: true
model: bounce
dimension: 2
box: {size: [3, 1], periodic: x}
particles:
  list:
    - {x: 0.5, y: 0, vx: 1}
    - {id: 100, x: 2.5, y: 0}
parameters: {gravity: [0, -10], response: push-out}
time: {end: 1, step: 2^-6}
checks:
  - convergence: {oracle: ballistic, from: 2^-6, to: 2^-10}
  - energy
