format: 1
summary: a column of water stays at rest under gravity
model: pbf
dimension: 2
box: {size: [0.4, 0.8], periodic: none}
particles: {scene: lattice, spacing: 0.025, fill: [0.4, 0.6]}
parameters: {support: 0.0625, walls: mirror, one_sided: true, compliance: 0.002, iterations: 4, viscosity: 200, gravity: [0, -9.81]}
time: {end: 1.5, step: 2^-10}
checks:
  - agreement
  - symmetry: {steps: 64}
  - containment
