# The particles are points, so only the constraints can feel a seam. The list is in no order, so each sweep has another.
format: 1
summary: a soft tetrahedron and a skew hinge tumble through the corner of the seams
quick: true
model: xpbd
dimension: 3
box: {size: [4.3, 3.7, 3.9], origin: [-1.3, 0.7, -0.4]}
particles:
  list:
    - {x: 2.9, y: 4.3, z: 3.4, vx: 3, vy: 3, vz: 2.8}
    - {x: 2.2, y: 4.2, z: 3.3, vx: 2.6, vy: 1.9, vz: 3.1, mass: 2}
    - {x: 2.6, y: 3.6, z: 3.2, vx: 3.7, vy: 2.2, vz: 2.4, mass: 0.5, fz: 0.4}
    - {x: 2.7, y: 4.1, z: 2.7, vx: 3.2, vy: 3.4, vz: 3.5, mass: 1.5}
    - {x: -1.2, y: 0.8, z: -0.3, vx: -3, vy: -2.5, vz: -2.7, mass: 3}
    - {x: -0.4, y: 0.9, z: -0.2, vx: -2.4, vy: -3.3, vz: -2.2}
    - {x: -1, y: 1.5, z: -0.1, vx: -3.6, vy: -2.1, vz: -3.4, mass: 0.7}
    - {x: -0.5, y: 4.2, z: 0.2, vx: -2.7, vy: -2.6, vz: -3.3, mass: 1.2}
parameters:
  iterations: 2
  relaxation: 0.3
  constraints:
    - {kind: distance, ids: [0, 1], compliance: 0.02, damping: 1.5}
    - {kind: distance, ids: [1, 2]}
    - {kind: distance, ids: [2, 3], compliance: 0.05}
    - {kind: volume, ids: [0, 1, 2, 3], compliance: 0.001, damping: 20}
    - {kind: distance, ids: [3, 0], compliance: 0.03, rest: 0.7}
    - {kind: bend, ids: [4, 5, 6, 7], compliance: 0.2, damping: 0.2}
    - {kind: distance, ids: [5, 4], compliance: 0.02, damping: 1}
    - {kind: distance, ids: [4, 6], compliance: 0.04}
    - {kind: distance, ids: [7, 5], compliance: 0.04}
vary:
  - {parameters.sweep: listed}
  - {parameters.sweep: colored}
  - {parameters.sweep: jacobi, parameters.integrator: bdf2}
time: {end: 1/2, step: 2^-4}
checks:
  - momentum
  - agreement
  - translation
  - tiling
  - symmetry
  - containment
  - continuity: {steps: 2}
