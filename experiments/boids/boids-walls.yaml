format: 1
summary: a Reynolds flock bounces around a closed box
quick: true
model: boids
dimension: 2
box: {size: [4.3, 3.7], origin: [-1.3, 0.7], periodic: none}
particles: {scene: traffic, count: 15, speed: 1.5}
parameters: {range: 1.1, speed: 1.5, restitution: 0.6}
time: {end: 4, step: 2^-4}
checks:
  - agreement
  - symmetry: {steps: 16}
  - containment
