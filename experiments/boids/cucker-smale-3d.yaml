format: 1
summary: Cucker-Smale boids between two walls
quick: true
model: boids
dimension: 3
box: {size: [3.1, 2.3, 2.7], origin: [-1.3, 0.7, -0.4], periodic: xz}
particles: {scene: traffic, count: 21, speed: 3}
parameters: {rules: cucker-smale, range: 1.1, coupling: 0.4}
time: {end: 4, step: 2^-4}
checks:
  - momentum
  - agreement
  - translation
  - containment
