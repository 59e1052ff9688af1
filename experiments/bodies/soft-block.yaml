format: 1
summary: a soft block lands on an edge, and tumbles
model: xpbd
box: {size: [3, 2.5, 2], periodic: none}
particles:
  {scene: block, side: 5, spacing: 0.2, first: [0.6, 1.2, 0.6], density: 10, compliance: 0.02, damping: 0.2,
   volume_compliance: 1e-7, velocity: [0.75, 0, 0], spin: -1.5}
parameters: {gravity: [0, -10, 0], friction: 0.4}
time: {end: 1.125, step: 2^-11}
checks:
  - convergence
  - agreement
  - symmetry: {steps: 1152}
  - containment
  - energy
  - material
