format: 1
summary: a drop falls into a pool between periodic side walls
model: pbf
dimension: 2
box: {size: [1.25, 1], periodic: x}
particles: {scene: lattice, spacing: 0.025, fill: [1.25, 0.3], ball: [0.625, 0.6], ball_radius: 0.13, ball_velocity: [0.5, -2]}
parameters: {support: 0.0625, walls: mirror, one_sided: true, compliance: 0.002, iterations: 4, viscosity: 20, gravity: [0, -9.81]}
time: {end: 0.375, step: 2^-10}
checks:
  - momentum
  - agreement
  - translation: {steps: 192}
  - containment
