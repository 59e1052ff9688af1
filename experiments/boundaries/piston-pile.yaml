format: 1
summary: a piston pushes six discs over a bump and up a ramp
model: pbd
dimension: 2
box: {size: [8, 4], periodic: none, open: y}
particles:
  list:
    - {x: 0.6, y: 0.6}
    - {x: 1.8, y: 0.7}
    - {x: 3.1, y: 0.9}
    - {x: 1.1, y: 1.7}
    - {x: 2.3, y: 1.8, radius: 0.4}
    - {x: 4.6, y: 1.4, mass: 2}
parameters:
  force: [0, -1]
  planes: [{point: [0, 0], normal: [0, 1]}, {point: [4, 0], normal: [-1, 2]}]
  spheres: [{center: [3, -0.75], radius: 1}]
  moving_walls: [{wall: lower-x, displacement: ["0.5*t", 0]}]
time: {end: 2, step: 2^-7}
checks:
  - convergence: {oracle: moreau, resolution: 2^-13, from: 2^-9, to: 2^-13, order: 1}
  - overlap: {from: 2^-7, to: 2^-10}
