# One height alone gives orders from 0.6 to 2, so the error is the mean over 64 heights.
format: 1
summary: the flip response does not converge, and leaves balls under the floor
model: bounce
dimension: 2
box: {size: [4, 2.5], periodic: x}
particles: {scene: row, count: 64, first: [0.03125, 1], offset: [0.0625, 1/64]}
parameters: {gravity: [0, -10], restitution: 0.7, response: flip}
time: {end: 1.5, step: 2^-6}
checks:
  - convergence: {oracle: ballistic, from: 2^-6, to: 2^-12, norm: mean, expect: fail}
  - agreement
  - containment: {expect: fail}
