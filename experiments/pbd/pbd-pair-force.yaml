# The force reaches far beyond contact, and tells the two of a pair apart by radius, mass and type.
format: 1
summary: a pair force that is given as a formula acts across the seams
quick: true
model: pbd
dimension: 2
box: {size: [4.3, 3.7], origin: [-1.3, 0.7]}
particles: {scene: traffic, count: 9, drive: 3, radius: 0.45, spread: 0.4}
columns: {type: "mod(id, 3)"}
parameters:
  constants: {k: 2, chase: 0.5}
  pair_force: (k*(ri + rj - r)*(1 + type_i*type_j) + chase*(ri/mj + type_j*t))*(1.4 - r)
  pair_range: 1.4
vary:
  - {parameters.sweep: lexicographic}
  - {dimension: 3, box: {size: [3.1, 2.9, 3.3]}}
time: {start: 1, end: 1.5, step: 2^-5}
checks:
  - agreement
