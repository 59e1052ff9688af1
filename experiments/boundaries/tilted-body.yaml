# The particles are points, so only the constraints can feel a seam.
format: 1
summary: a soft body tumbles through the corner of tilted boxes
quick: true
model: xpbd
dimension: 2
box: {size: [6.3, 4.7], origin: [-1.3, 0.7]}
particles: {scene: block, side: 2, spacing: 0.7, first: [-1.5, 0.5], velocity: [-1, -1.5], speed: 1, compliance: 0.02, damping: 1.5, volume_compliance: 0.01, volume_damping: 1}
parameters: {iterations: 2}
vary:
  - {box.tilt: [-5.2], parameters.integrator: bdf2}
  - dimension: 3
    box: {size: [4.3, 3.7, 3.1], origin: [-1.3, 0.7, -0.4], tilt: [1.7, -2.6, 1.4]}
    particles.first: [-1.5, 0.5, -0.6]
    particles.velocity: [-1, -1.5, -1.2]
time: {end: 1/2, step: 2^-4}
checks:
  - momentum
  - agreement
  - translation: {steps: 12}
  - tiling: {steps: 6}
  - lattice: {steps: 12}
  - symmetry: {steps: 6}
  - containment
