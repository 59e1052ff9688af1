# A solver may support one extension and no other, so each meets the seam on its own.
format: 1
summary: a rod and a grain meet a plane, a sphere and a fixed particle, each alone across the seam
quick: true
model: xpbd
dimension: 3
box: {size: [4.3, 3.7, 3.9], origin: [-1.3, 0.7, -0.4]}
particles:
  list:
    - {x: 2.8, y: 2.6, z: 1.4, vx: 2, vy: -1.5, vz: 0.5}
    - {x: -0.8, y: 2.7, z: 1.6, vx: 1.7, vy: -2.5, vz: -0.7, mass: 2}
    - {x: 2.2, y: 2.3, z: 1.5, vx: 3, vy: -0.5, mass: 0.5}
parameters:
  gravity: [0, -4, 0.5]
  radius: 0.2
  friction: 0.3
  constraints: [{kind: distance, ids: [0, 1], compliance: 0.01}]
vary:
  - {box.periodic: x, parameters.planes: [{point: [0, 1.9, 1.5], normal: [0, 2, 0.4]}]}
  - {parameters.spheres: [{center: [-1.1, 1.4, 1.3], radius: 0.7}]}
  - {particles.list: [{x: 2.8, y: 2.6, z: 1.4, vx: 2, vy: -1.5}, {x: -0.8, y: 2.7, z: 1.6, vz: 1, fixed: true}, {x: 2.2, y: 2.3, z: 1.5, vx: 3, mass: 0.5}]}
  # Several of a kind, each of which is touched.
  - box.periodic: x
    parameters.planes: [{point: [0, 1.9, 1.5], normal: [0, 2, 0.4]}, {point: [0, 2.6, 1.15], normal: [0, 0.3, 1]}]
  - parameters.spheres:
      - {center: [-0.4, 2.1, 1.5], radius: 0.3}
      - {center: [2.8, 2, 1.6], radius: 0.2}
      - {center: [2.9, 2.6, 1.5], radius: 1, hollow: true}
time: {end: 1/2, step: 2^-4}
checks:
  - agreement
  - translation
