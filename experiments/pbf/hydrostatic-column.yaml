# The column starts uncompressed, so it rings at first. The high viscosity damps that.
format: 1
summary: a column of water settles under its own weight and stays at rest
model: pbf
dimension: 2
box: {size: [0.4, 0.8], periodic: none}
particles: {scene: lattice, spacing: 0.025, fill: [0.4, 0.6]}
parameters: {support: 0.0625, walls: mirror, one_sided: true, compliance: 0.002, iterations: 4, viscosity: 400, gravity: [0, -9.81]}
time: {end: 2.25, step: 2^-9}
checks:
  - agreement
  - symmetry: {steps: 64}
  - containment
