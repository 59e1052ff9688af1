# The error limit is about an eighth above the scheme's own error constant.
format: 1
summary: a piston that gathers speed meets a ball, which slides on its face until friction holds it
model: xpbd
dimension: 2
box: {size: [8, 4], periodic: y}
particles: {list: [{x: 1, y: 2, vy: 1}]}
parameters:
  gravity: [0, -0.25]
  radius: 0.25
  friction: 0.3
  moving_walls: [{wall: lower-x, displacement: ["t*(1 + t)", 0]}]
time: {end: 1.5, step: 2^-5}
checks:
  - convergence: {oracle: contact, from: 2^-5, to: 2^-8, every: 1/8, order: 1, error: 0.12}
