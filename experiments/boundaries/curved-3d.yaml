# A solver may support one extension and no other, so each meets the seam on its own.
format: 1
summary: spheres and a fluid meet a plane, and a solid and a hollow sphere across the seams
quick: true
model: pbd
dimension: 3
box: {size: [3.1, 2.3, 2.7], origin: [-1.3, 0.7, -0.4]}
particles: {scene: traffic, count: 19, speed: 3, drive: 3, radius: 0.4}
vary:
  - {box.periodic: x, parameters.planes: [{point: [0, 1.1, 0], normal: [0, 2, 0.5]}]}
  - {parameters.spheres: [{center: [1.6, 0.9, -0.2], radius: 0.55}]}
  - {parameters.spheres: [{center: [1.6, 0.9, -0.2], radius: 1.1, hollow: true}]}
  - {model: pbf, parameters.support: 1.1, parameters.compliance: 0.05, box.periodic: x, parameters.planes: [{point: [0, 1.1, 0], normal: [0, 2, 0.5]}]}
  - {model: pbf, parameters.support: 1.1, parameters.compliance: 0.05, parameters.spheres: [{center: [1.6, 0.9, -0.2], radius: 0.55}]}
  - {model: pbf, parameters.support: 1.1, parameters.compliance: 0.05, parameters.spheres: [{center: [1.6, 0.9, -0.2], radius: 1.1, hollow: true}]}
time: {end: 3/4, step: 2^-4}
checks:
  - agreement
  - translation
  - containment
