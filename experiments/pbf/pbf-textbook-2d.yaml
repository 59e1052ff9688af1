format: 1
summary: textbook fluid with every extra term, over a floor
quick: true
model: pbf
dimension: 2
box: {size: [4.3, 3.7], origin: [-1.3, 0.7], periodic: x}
particles: {scene: traffic, count: 25, speed: 3, drive: 1}
parameters: {form: textbook, kernel: poly6-spiky, support: 1.6, epsilon: 4, one_sided: true, viscosity: 0.1,
  tensile: 0.01, vorticity: 0.5, max_speed: 2.5, gravity: [0, -4]}
time: {end: 1, step: 2^-5}
checks:
  - agreement
  - translation: {steps: 16}
  - symmetry: {steps: 8}
  - containment
