# A solver may support one extension and no other, so each meets the seam on its own.
format: 1
summary: discs and a fluid meet a plane, and a solid and a hollow sphere across the seams
quick: true
model: pbd
dimension: 2
box: {size: [4.3, 3.7], origin: [-1.3, 0.7]}
particles: {scene: traffic, count: 15, speed: 3, drive: 3, radius: 0.4}
vary:
  - {box.periodic: x, parameters.planes: [{point: [0, 1.1], normal: [0, 2]}]}
  - {parameters.spheres: [{center: [2.8, 0.9], radius: 0.8}]}
  - {parameters.spheres: [{center: [2.8, 0.9], radius: 1.7, hollow: true}]}
  - {model: pbf, parameters.support: 1.1, parameters.compliance: 0.05, box.periodic: x, parameters.planes: [{point: [0, 1.1], normal: [0, 2]}]}
  - {model: pbf, parameters.support: 1.1, parameters.compliance: 0.05, parameters.spheres: [{center: [2.8, 0.9], radius: 0.8}]}
  - {model: pbf, parameters.support: 1.1, parameters.compliance: 0.05, parameters.spheres: [{center: [2.8, 0.9], radius: 1.7, hollow: true}]}
time: {end: 3/4, step: 2^-4}
checks:
  - agreement
  - translation
  - containment
