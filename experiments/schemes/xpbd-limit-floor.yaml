format: 1
summary: one ball slides to a stop on a floor and sticks, and another lands on it
model: xpbd
dimension: 3
box: {size: [3, 2, 3], origin: [-1.5, 0, -1.5], periodic: none}
particles:
  list:
    - {x: -0.8, y: 0.1, z: -0.6, vx: 0.8, vz: 0.6}
    - {x: -0.5, y: 0.4, z: 0.3, vx: 1.2, vy: 0.3, vz: 0.9, mass: 3}
parameters: {gravity: [0.4, -4, 0.3], radius: 0.1, friction: 0.5}
time: {end: 1, step: 2^-5}
checks:
  - convergence: {oracle: contact, from: 2^-5, to: 2^-10, every: 1/8}
  - material
  - energy
  - containment
