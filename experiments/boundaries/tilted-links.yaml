# The sweep is sequential, and the first two particles lie in opposite corners.
format: 1
summary: rods, springs and adhesion act across a tilted and a sliding seam
quick: true
model: pbd
dimension: 2
box: {size: [6.3, 4.7], origin: [-1.3, 0.7]}
particles: {scene: traffic, count: 21, drive: 3, radius: 0.5, spread: 0.3}
parameters: {adhesion: 0.8}
vary:
  - {box.tilt: [-3.9], parameters.links: [{from: 0, to: 1, length: 1.1}]}
  - {box.shear: 0.7, time.start: 3, time.end: 3.75, parameters.links: [{from: 0, to: 1, length: 1.3, stiffness: 2}]}
time: {end: 3/4, step: 2^-4}
checks:
  - momentum
  - agreement
  - translation
  - lattice
