# The particles are points, so only the constraints can feel a seam. The list is in no order, so each sweep has another.
format: 1
summary: two soft bodies with every kind of constraint tumble through the corner of the seams
quick: true
model: xpbd
dimension: 2
box: {size: [4.3, 3.7], origin: [-1.3, 0.7]}
particles:
  list:
    - {id: 1, x: 2.9, y: 4.3, vx: 3, vy: 3}
    - {id: 2, x: 2.2, y: 4.2, vx: 2.6, vy: 1.9, mass: 2}
    - {id: 4, x: 2.5, y: 3.6, vx: 3.7, vy: 2.2, mass: 0.5, fx: 0.4}
    - {id: 7, x: -1.1, y: 3.7, vx: 3.2, vy: 3.4, mass: 1.5}
    - {id: 8, x: -1.2, y: 0.8, vx: -3, vy: -2.5, mass: 3}
    - {id: 11, x: -0.5, y: 0.9, vx: -2.4, vy: -3.3}
    - {id: 20, x: -0.1, y: 1.5, vx: -3.6, vy: -2.1, mass: 0.7}
parameters:
  iterations: 2
  relaxation: 0.3
  constraints:
    - {kind: distance, ids: [1, 2], compliance: 0.02, damping: 1.5}
    - {kind: distance, ids: [2, 4]}
    - {kind: distance, ids: [4, 7], compliance: 0.05}
    - {kind: volume, ids: [1, 2, 4], compliance: 0.01, damping: 2}
    - {kind: distance, ids: [7, 1], compliance: 0.03, rest: 0.7}
    - {kind: bend, ids: [8, 11, 20], compliance: 0.2, damping: 0.2, rest: 0.6}
    - {kind: distance, ids: [11, 8], compliance: 0.02, damping: 1}
    - {kind: volume, ids: [7, 4, 1], compliance: 0.02}
    - {kind: distance, ids: [11, 20], compliance: 0.04}
vary:
  - {parameters.sweep: listed}
  - {parameters.sweep: colored, parameters.integrator: bdf2}
  - {parameters.sweep: jacobi}
time: {end: 1/2, step: 2^-4}
checks:
  - momentum
  - agreement
  - translation
  - tiling
  - symmetry
  - containment
  - continuity: {steps: 2}
