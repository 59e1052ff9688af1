# The target must move more slowly than the boids can fly.
format: 1
summary: 301 boids follow a wandering target in a closed box
model: boids
dimension: 2
box: {size: [24, 16], periodic: none}
particles: {scene: traffic, count: 301, speed: 2}
parameters: {range: 1.5, speed: 2, separation: 2.2, target: [12, 8], target_weight: 1, target_wander: 14,
  target_frequency: 0.05}
time: {end: 30, step: 2^-4}
checks:
  - agreement
  - neighbors
  - containment
