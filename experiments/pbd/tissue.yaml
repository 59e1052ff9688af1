# Awkward on purpose: ids with gaps, links out of order and over the seams, and a clock that starts late.
format: 1
summary: a stirred chain, a triangle and loose cells, with rods, springs and adhesion
quick: true
model: pbd
dimension: 2
box: {size: [6.3, 5.7], origin: [-1.3, 0.7]}
particles:
  list:
    - {id: 3, x: 3.6, y: 2, fx: 1}
    - {id: 5, x: 4.7, y: 2.3, mass: 2}
    - {id: 8, x: -0.5, y: 2.1, radius: 0.4}
    - {id: 9, x: 0.4, y: 2.8, mass: 0.5, fx: -1}
    - {id: 12, x: 2, y: 6.2, fy: 1.5}
    - {id: 14, x: 1.5, y: 1.6, radius: 0.4}
    - {id: 17, x: 2.6, y: 1.5, mass: 3}
    - {id: 20, x: 4.4, y: 3.5, radius: 0.6, fy: -2.5}
    - {id: 21, x: 1.6, y: 2.8, fx: -0.5, fy: -2}
parameters:
  force: [0.9, 0.8]
  constants: {k: 0.7}
  field: [k*sin(2*pi*y/5.7 - t) + 0.4, k*cos(2*pi*x/6.3)^2*cos(id + 2*t)]
  adhesion: 0.8
  adhesion_range: 0.5
  links:
    - {from: 8, to: 5}
    - {from: 3, to: 5}
    - {from: 8, to: 9}
    - {from: 12, to: 14}
    - {from: 17, to: 14}
    - {from: 12, to: 17}
    - {from: 21, to: 9, length: 1.2, stiffness: 2}
    - {from: 8, to: 20, length: 2, stiffness: 0.5}
time: {start: 3, end: 4, step: 2^-5}
checks:
  - convergence: {oracle: moreau, from: 2^-7, to: 2^-11, order: 1}
  - overlap: {from: 2^-7, to: 2^-11}
  - momentum
  - agreement
