format: 1
summary: 300 boids follow a wandering target in a closed box
model: boids
dimension: 2
box: {size: [24, 16], periodic: none}
particles: {scene: traffic, count: 301, speed: 2}
parameters: {range: 1.5, speed: 2, separation: 2.2, target: [12, 8], target_weight: 1, target_wander: 14,
  target_frequency: 0.12}
time: {end: 18, step: 2^-5}
checks:
  - agreement
  - neighbors
  - containment
