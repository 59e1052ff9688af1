format: 1
summary: 65 balls come to rest, each at another moment within a step
quick: true
model: bounce
dimension: 2
box: {size: [4, 0.5], periodic: x}
particles: {scene: row, count: 65, first: [0.03, 0.05], offset: [0.06, 0.003], velocity: [0.5, 0]}
parameters: {gravity: [0, -10], restitution: 0.4, response: exact}
time: {end: 0.625, step: 2^-4}
checks:
  - agreement
  - containment
  - energy
