format: 1
summary: growing cells with a pair force, with and without noise
model: pbd
dimension: 2
box: {size: [4.3, 3.7], origin: [-1.3, 0.7]}
particles:
  list:
    - {id: 14, x: 2.7, y: 4.2, fx: 2, fy: 1.5, radius: 0.42, mass: 1}
    - {id: 3, x: -1.1, y: 1.0, fx: -2, fy: -1.5, radius: 0.3, mass: 2}
    - {id: 9, x: 2.6, y: 1.1, fx: 1.5, fy: -2, radius: 0.36, mass: 0.6}
    - {id: 0, x: -0.9, y: 4.1, fx: -2.5, fy: 1, radius: 0.45, mass: 1.4}
    - {id: 21, x: 2.1, y: 3.5, fx: 1, fy: 0, radius: 0.33, mass: 3, fixed: true}
    - {id: 6, x: -0.3, y: 1.5, fx: 0, fy: 0, radius: 0.4, mass: 0.7, fixed: true}
parameters:
  pair_force: 2*(ri + rj - r) + ri/mj
  pair_range: 1.4
  growth: radius*(1 + 0.4*sin(id + 5*t))
vary:
  - {parameters.sweep: lexicographic}
  - {parameters.diffusion: 0.05}
  - {box: {size: [4.3, 3.7], origin: [-1.3, 0.7], shear: 0.15}}
time: {start: 1, end: 1.5, step: 2^-5}
checks:
  - agreement
