format: 1
summary: a flock flees a wandering target
quick: true
model: boids
dimension: 3
box: {size: [3.1, 2.3, 2.7], origin: [-1.3, 0.7, -0.4], periodic: xy}
particles: {scene: traffic, count: 15, speed: 1.5}
parameters: {range: 0.9, speed: 1.5, response: exact, target: [1.2, 1, 0.5], target_weight: -2, target_radius: 1.3,
  target_wander: 1.5, target_frequency: 0.9, seed: 3}
time: {end: 4, step: 2^-4}
checks:
  - agreement
  - translation
  - containment
