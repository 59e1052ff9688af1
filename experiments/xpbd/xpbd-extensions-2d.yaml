# A solver may support one extension and no other, so each meets the seam on its own.
format: 1
summary: a rod and a grain meet a plane, a circle and a fixed particle, each alone across the seam
quick: true
model: xpbd
dimension: 2
box: {size: [4.3, 3.7], origin: [-1.3, 0.7]}
particles:
  list:
    - {x: 2.8, y: 2.6, vx: 2, vy: -1.5}
    - {x: -0.8, y: 2.7, vx: 1.7, vy: -2.5, mass: 2}
    - {x: 2.2, y: 2.3, vx: 3, vy: -0.5, mass: 0.5}
parameters:
  gravity: [0, -4]
  radius: 0.2
  friction: 0.3
  constraints: [{kind: distance, ids: [0, 1], compliance: 0.01}]
vary:
  - {box.periodic: x, parameters.planes: [{point: [0, 1.9], normal: [0, 2]}]}
  - {parameters.spheres: [{center: [-1.1, 1.4], radius: 0.7}], parameters.friction: 0}
  - {particles.list: [{x: 2.8, y: 2.6, vx: 2, vy: -1.5}, {x: -0.8, y: 2.7, vx: 1, fixed: true}, {x: 2.2, y: 2.3, vx: 3, mass: 0.5}]}
time: {end: 1/2, step: 2^-4}
checks:
  - agreement
  - translation
  - containment
