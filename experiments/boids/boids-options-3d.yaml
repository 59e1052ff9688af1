# A solver may decline any choice but the defaults, so each number is tried with those too. Each must also have no
# effect where it does not belong.
format: 1
summary: every number of boids away from its default, between walls, with each rule and response, and a target
quick: true
model: boids
dimension: 3
box: {size: [2.1, 1.7, 1.9], origin: [-1.3, 0.7, -0.4], periodic: none}
particles: {scene: traffic, count: 41, speed: 1.5, spread: 0.4}
parameters: {range: 1.1, speed: 1.5, min_speed: 0.9, alignment: 0.7, cohesion: 1.1, separation: 1.9, coupling: 0.2,
  restitution: 0.6}
vary:
  - {parameters.rules: reynolds}
  - {parameters.rules: cucker-smale}
  - {parameters.target: [0, 2, 1], parameters.target_weight: 2}
time: {end: 1, step: 2^-3}
checks:
  - agreement
