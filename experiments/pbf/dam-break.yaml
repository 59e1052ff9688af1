format: 1
summary: a column of water collapses and runs along the floor
model: pbf
dimension: 2
box: {size: [2, 1.25], periodic: none}
particles: {scene: lattice, spacing: 0.025, fill: [0.5, 1]}
parameters: {support: 0.0625, walls: mirror, one_sided: true, compliance: 0.002, iterations: 4, viscosity: 20, gravity: [0, -9.81]}
time: {end: 0.75, step: 2^-10}
checks:
  - agreement
  - neighbors
  - symmetry: {steps: 64}
  - containment
