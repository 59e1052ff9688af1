format: 1
summary: a smaller step alone converges to the particle model, which is not the flow
model: pbf
dimension: 2
box: {size: [24, 24]}
particles: {scene: lattice, flow: taylor-green, drift: [0.75, 0.625]}
parameters: {support: 2.5, compliance: 0.16, viscosity: 4}
time: {end: 4, step: 2^-2}
checks:
  - vortex: {expect: fail, refine: step, levels: 4}
  - agreement
