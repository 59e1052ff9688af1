# The error limit is about an eighth above the scheme's own error constant.
format: 1
summary: a piston gathers speed, and pushes four discs into a row
quick: true
model: pbd
dimension: 2
box: {size: [8, 4], periodic: none}
particles: {list: [{x: 0.8, y: 2}, {x: 2.1, y: 2, mass: 2}, {x: 3.4, y: 2}, {x: 4.7, y: 2, fx: -0.25}]}
parameters:
  moving_walls: [{wall: lower-x, displacement: ["1 - cos(t)", 0]}]
time: {end: 2, step: 2^-6}
checks:
  - convergence: {oracle: chain, from: 2^-6, to: 2^-10, order: 1, error: 8.6}
  - overlap: {from: 2^-6, to: 2^-9}
