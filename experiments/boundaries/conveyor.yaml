# The error limit is about an eighth above the scheme's own error constant.
# The block lands at t = 0.2, and friction has brought it to the floor's speed at t = 0.8.
format: 1
summary: a block falls on a floor that moves sideways, slides, and is carried along
model: xpbd
dimension: 2
box: {size: [8, 2], periodic: x}
particles: {list: [{x: 7, y: 0.2}]}
parameters:
  gravity: [0, -10]
  friction: 0.25
  moving_walls: [{wall: lower-y, displacement: ["2*t", 0]}]
time: {end: 2, step: 2^-7}
checks:
  - convergence: {oracle: contact, from: 2^-7, to: 2^-10, every: 1/8, order: 1, error: 1.13}
  - material
