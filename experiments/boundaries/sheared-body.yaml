# The particles are points, so only the constraints can feel the seam. bdf2 takes its history across.
format: 1
summary: a damped soft body tumbles through a sliding seam
quick: true
model: xpbd
dimension: 2
box: {size: [4.3, 3.7], origin: [-1.3, 0.7]}
particles: {scene: block, side: 2, spacing: 0.7, first: [-1.5, 0.8], velocity: [-1, -1.5], speed: 1, compliance: 0.02, damping: 1.5, volume_compliance: 0.01, volume_damping: 1}
parameters: {iterations: 2}
vary:
  - {box.shear: 0.7}
  - {box.shear: -0.9, time.start: 2^16, time.end: 65536.75, parameters.integrator: bdf2}
  - {dimension: 3, box: {size: [4.3, 3.7, 3.1], origin: [-1.3, 0.7, -0.4], shear: 1.1}, particles.first: [-1.5, 0.8, -0.6], particles.velocity: [-1, -1.5, -1.2]}
time: {end: 3/4, step: 2^-4}
checks:
  - momentum
  - agreement
  - translation: {steps: 12}
  - tiling: {steps: 6}
  - lattice: {steps: 12}
  - symmetry: {steps: 6}
  - containment
