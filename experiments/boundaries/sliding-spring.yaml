# The error limit is about an eighth above the scheme's own error constant.
format: 1
summary: a damped spring tumbles across the sliding seam, at second order
model: xpbd
dimension: 2
box: {size: [8, 6], shear: 0.5}
particles: {list: [{x: 4, y: 5.5, vx: 1.5, vy: 0.75}, {x: 4.5, y: 0.625, vx: -0.5, mass: 2}]}
parameters:
  integrator: bdf2
  constraints: [{kind: distance, ids: [0, 1], rest: 1, compliance: 1/8, damping: 0.5}]
time: {end: 3, step: 2^-6}
checks:
  - convergence: {oracle: ode, from: 2^-5, to: 2^-8, every: 1/8, order: 2, error: 5.8, velocity: true}
  - impulse
