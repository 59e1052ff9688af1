# A solver may decline any choice but the defaults, so each number is tried with those too.
format: 1
summary: balls between walls, with the default integrator and response
quick: true
model: bounce
dimension: 2
box: {size: [4.3, 3.7], origin: [-1.3, 0.7], periodic: x}
particles: {scene: traffic, count: 9, speed: 4}
parameters: {gravity: [0.5, -4], restitution: 0.6}
time: {end: 1, step: 2^-4}
checks:
  - agreement
