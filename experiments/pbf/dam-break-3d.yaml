format: 1
summary: a block of water collapses in a tank
model: pbf
dimension: 3
box: {size: [1.2, 0.8, 0.4], periodic: none}
particles: {scene: lattice, spacing: 0.05, fill: [0.4, 0.6, 0.25]}
parameters: {support: 0.125, walls: mirror, one_sided: true, compliance: 0.002, iterations: 2, viscosity: 100, gravity: [0, -9.81, 0]}
time: {end: 0.5625, step: 2^-9}
checks:
  - agreement
  - neighbors
  - symmetry: {steps: 32}
  - containment
