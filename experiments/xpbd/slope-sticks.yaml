# Gravity is 10 at 30 degrees, whose tangent is less than the friction.
format: 1
summary: a particle sticks to a slope with friction
model: xpbd
dimension: 2
box: {size: [8, 2], origin: [-1, 0], periodic: none}
particles: {list: [{x: 0, y: 0}]}
parameters: {gravity: [5, -8.660], friction: 0.75}
time: {end: 2, step: 2^-7}
checks:
  - convergence: {oracle: contact, from: 2^-7, to: 2^-10, every: 1/8}
  - material
  - containment
