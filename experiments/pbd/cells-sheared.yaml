# Everything that a cell model can have, in the general program.
# The first variant is for a solver that lacks a field or adhesion.
format: 1
summary: growing, noisy cells of two types, with a pair force and a field, in shear and in a tilted box with an obstacle
model: pbd
dimension: 2
box: {size: [7.3, 6.7], origin: [-1.3, 0.7], shear: 0.6}
particles: {scene: traffic, count: 40, drive: 1, radius: 0.42, spread: 0.3, fixed: 1}
columns: {type: "mod(id, 2)", rate: "0.1 + mod(id, 8)/40"}
parameters:
  constants: {k: 2}
  pair_force: k*(ri + rj - r)*(1 + type_i*type_j + mj/4)*(1.5 - r)
  pair_range: 1.5
  growth: radius*(1 + rate*sin(5*t))
  diffusion: 0.02
  spheres: [{center: [-1, 1], radius: 0.7}]
vary:
  - {parameters.sweep: lexicographic, time.end: 3.15}
  - {parameters.sweep: lexicographic, parameters.adhesion: 0.3, parameters.field: [type*radius*cos(t), mass*radius]}
  - {parameters.sweep: shuffled, parameters.sweeps: 2, parameters.adhesion: 0.3, parameters.field: [type*radius*cos(t), mass*radius]}
  - {parameters.sweep: jacobi, parameters.sweeps: 2, parameters.adhesion: 0.3, parameters.field: [type*radius*cos(t), mass*radius]}
  - {parameters.sweep: jacobi, box: {size: [7.3, 6.7], tilt: [2.5]}, parameters.adhesion: 0.3, parameters.field: [type*radius*cos(t), mass*radius]}
  - {parameters.sweep: jacobi, box: {size: [50.3, 46.7], shear: 0.1}, particles.count: 2100, time.end: 3.03, parameters.adhesion: 0.3, parameters.field: [type*radius*cos(t), mass*radius]}
time: {start: 3, end: 3.6, step: 0.003}
checks:
  - agreement
