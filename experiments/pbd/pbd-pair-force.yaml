# The force reaches far beyond contact, and tells the two of a pair apart by radius, mass and type.
# Two particles are fixed, the ids have gaps and no order, and a type need not be whole or positive.
format: 1
summary: a pair force that is given as a formula acts across the seams
quick: true
model: pbd
dimension: 2
box: {size: [4.3, 3.7], origin: [-1.3, 0.7]}
particles:
  list:
    - {id: 14, x: 2.7, y: 4.2, fx: 2, fy: 1.5, radius: 0.42, mass: 1, type: -0.75}
    - {id: 3, x: -1.1, y: 1.0, fx: -2, fy: -1.5, radius: 0.3, mass: 2, type: 1.5}
    - {id: 9, x: 2.6, y: 1.1, fx: 1.5, fy: -2, radius: 0.36, mass: 0.6, type: 0.3}
    - {id: 0, x: -0.9, y: 4.1, fx: -2.5, fy: 1, radius: 0.45, mass: 1.4, type: 2.25}
    - {id: 21, x: 2.1, y: 3.5, fx: 1, fy: 0, radius: 0.33, mass: 3, fixed: true, type: -1.3}
    - {id: 6, x: -0.3, y: 1.5, fx: 0, fy: 0, radius: 0.4, mass: 0.7, fixed: true, type: 0.6}
parameters:
  constants: {k: 2, chase: 0.5}
  pair_force: (k*(ri + rj - r)*(1 + type_i*type_j) + chase*(ri/mj + type_j*t))*(1.4 - r)
  pair_range: 1.4
vary:
  - {parameters.sweep: lexicographic}
  - dimension: 3
    box: {size: [4.3, 3.7, 2.9], origin: [-1.3, 0.7, 0]}
    particles:
      list:
        - {id: 14, x: 2.7, y: 4.2, z: 2.2, fx: 2, fy: 1.5, fz: 1, radius: 0.42, mass: 1, type: -0.75}
        - {id: 3, x: -1.1, y: 1.0, z: 0.3, fx: -2, fy: -1.5, fz: -1, radius: 0.3, mass: 2, type: 1.5}
        - {id: 9, x: 2.6, y: 1.1, z: 2.5, fx: 1.5, fy: -2, fz: 1, radius: 0.36, mass: 0.6, type: 0.3}
        - {id: 0, x: -0.9, y: 4.1, z: 0.2, fx: -2.5, fy: 1, fz: -0.5, radius: 0.45, mass: 1.4, type: 2.25}
        - {id: 21, x: 2.1, y: 3.5, z: 2.6, fx: 1, fy: 0, fz: 0, radius: 0.33, mass: 3, fixed: true, type: -1.3}
        - {id: 6, x: -0.3, y: 1.5, z: 0.1, fx: 0, fy: 0, fz: 0, radius: 0.4, mass: 0.7, fixed: true, type: 0.6}
time: {start: 1, end: 1.5, step: 2^-5}
checks:
  - agreement
