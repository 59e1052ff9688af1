format: 1
summary: textbook fluid with every extra term, in a channel
quick: true
model: pbf
dimension: 3
box: {size: [3.1, 2.3, 2.7], origin: [-1.3, 0.7, -0.4], periodic: z}
particles: {scene: traffic, count: 27, speed: 3, drive: 1}
parameters: {form: textbook, kernel: poly6-spiky, support: 1.3, epsilon: 6, viscosity: 0.1, tensile: 0.01,
  vorticity: 0.5, max_speed: 2.5, gravity: [1, -4, 0]}
time: {end: 1, step: 2^-5}
checks:
  - agreement
  - translation: {steps: 16}
  - symmetry: {steps: 8}
  - containment
