# Two discs also cross more than one period in a step.
format: 1
summary: "exact ties: coincident discs, a contact at the cutoff, a wrap onto the face"
quick: true
model: pbd
dimension: 2
box: {size: [8, 8]}
particles:
  list:
    - {x: 4, y: 4}
    - {x: 4, y: 4}
    - {x: 1, y: 1}
    - {x: 2, y: 1}
    - {x: 0, y: 6, fx: -1e-17}
    - {x: 7.5, y: 2.5, fx: 0.5}
    - {x: 6, y: 0, fy: -1e-8}
    - {x: 2, y: 7, fx: 19.25}
    - {id: 100, x: 5.5, y: 1.75, fx: -17.5}
time: {end: 3, step: 1}
checks:
  - agreement
  - neighbors
  - containment
