format: 1
summary: three clumps far apart in free space, which folds the cell table
model: pbd
dimension: 3
particles:
  list:
    - {x: -0.55, y: 0.1, z: 0.2, fx: 1.1, fy: -0.2, fz: -0.4}
    - {x: 0.5, y: -0.2, z: 0.1, fx: -1, fy: 0.4, fz: -0.2}
    - {x: 0.1, y: 0.8, z: -0.4, fx: -0.2, fy: -1.6, fz: 0.8}
    - {x: -64.55, y: 32.1, z: 16.2, fx: 1.1, fy: -0.2, fz: -0.4}
    - {x: -63.5, y: 31.8, z: 16.1, fx: -1, fy: 0.4, fz: -0.2}
    - {x: -63.9, y: 32.8, z: 15.6, fx: -0.2, fy: -1.6, fz: 0.8}
    - {x: 47.45, y: -79.9, z: -31.8, fx: 1.1, fy: -0.2, fz: -0.4}
    - {x: 48.5, y: -80.2, z: -31.9, fx: -1, fy: 0.4, fz: -0.2}
    - {x: 48.1, y: -79.2, z: -32.4, fx: -0.2, fy: -1.6, fz: 0.8}
time: {end: 0.5, step: 2^-5}
checks:
  - agreement
  - neighbors
