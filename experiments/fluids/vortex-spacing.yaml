format: 1
summary: more particles alone leave the error of the velocities where it was, though the decay looks right
model: pbf
dimension: 2
box: {size: [12, 12]}
particles: {scene: lattice, flow: taylor-green, drift: [0.75, 0.625]}
parameters: {support: 2.5, compliance: 0.16, viscosity: 2}
time: {end: 2, step: 2^-4}
checks:
  - vortex: {expect: fail, refine: spacing, levels: 4}
  - agreement
