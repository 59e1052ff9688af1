# They end at the common velocity (-0.25, 0.5). Friction must leave the shared part along y alone.
format: 1
summary: two unequal discs meet head on, and go on together
quick: true
model: xpbd
dimension: 2
particles: {list: [{x: -1, y: 0, vx: 2, vy: 0.5}, {x: 1.1, y: 0, vx: -1, vy: 0.5, mass: 3}]}
parameters: {radius: 0.5, friction: 0.5}
time: {end: 1, step: 2^-5}
checks:
  - convergence: {oracle: contact, from: 2^-5, to: 2^-8}
  - material
  - energy
  - momentum
