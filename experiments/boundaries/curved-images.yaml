# Under shear the sphere is at rest and its images slide, which friction feels.
format: 1
summary: a sphere lies across a tilted seam, and across a sliding one
quick: true
model: pbd
dimension: 2
box: {size: [6.3, 4.7], origin: [-1.3, 0.7]}
particles: {scene: traffic, count: 21, speed: 3, drive: 3, radius: 0.45}
parameters: {spheres: [{center: [-0.4, 0.8], radius: 0.8}]}
vary:
  - {box.tilt: [-3.9], parameters.sweep: jacobi}
  - {box.tilt: [-3.9], model: pbf, parameters.support: 1.1, parameters.compliance: 0.05}
  - {box.tilt: [-3.9], model: xpbd, parameters.friction: 0.3}
  - {box.shear: 0.7, parameters.sweep: jacobi}
  - {box.shear: 0.7, model: pbf, parameters.support: 1.1, parameters.compliance: 0.05}
  - {box.shear: 0.7, model: xpbd, parameters.friction: 0.3}
time: {end: 3/4, step: 2^-4}
checks:
  - agreement
  - translation
  - tiling: {steps: 6}
  - lattice
  - containment
