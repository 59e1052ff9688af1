# The field is that of tissue, so that the two share one program.
format: 1
summary: rods, a field and a repulsion with each sweep, twice a step, beside a fixed disc
quick: true
model: pbd
dimension: 2
particles:
  list:
    - {id: 3, x: 0, y: 0, fixed: true}
    - {id: 5, x: 1.1, y: 0.1, fy: 2}
    - {id: 8, x: 1.5, y: 1.1, fx: -3}
    - {id: 9, x: 0.6, y: 1.7}
    - {id: 12, x: 0.5, y: 0.8}
    - {id: 14, x: -1.1, y: 0.1}
parameters:
  sweeps: 2
  constants: {k: 0.7}
  field: [k*sin(2*pi*y/5.7 - t) + 0.4, k*cos(2*pi*x/6.3)^2*cos(id + 2*t)]
  adhesion: -0.5
  links: [{from: 8, to: 9}, {from: 5, to: 8}, {from: 3, to: 5}]
vary:
  parameters.sweep: [lexicographic, shuffled, jacobi]
time: {end: 1/4, step: 2^-4}
checks:
  - agreement
