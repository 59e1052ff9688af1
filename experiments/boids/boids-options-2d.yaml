# A solver may decline any choice but the defaults, so each number is tried with those too. Each must also have no
# effect where it does not belong.
format: 1
summary: every number of boids away from its default, between walls, with each rule and response, and a target
quick: true
model: boids
dimension: 2
box: {size: [4.3, 3.7], origin: [-1.3, 0.7], periodic: x}
particles: {scene: traffic, count: 15, speed: 1.5, spread: 0.4}
parameters: {range: 1.1, speed: 1.5, min_speed: 0.9, alignment: 0.7, cohesion: 1.1, separation: 1.9, coupling: 0.2,
  restitution: 0.6}
vary:
  - {parameters.rules: reynolds}
  - {parameters.rules: cucker-smale}
  - {parameters.response: flip}
  - {parameters.response: settle}
  - {parameters.response: reverse}
  - {parameters.response: exact}
  - {parameters.target: [1, 2], parameters.target_weight: 2}
time: {end: 2, step: 2^-3}
checks:
  - agreement
