# In free space the twin can be turned by any angle, which shows friction that is limited axis by axis.
format: 1
summary: three unequal grains graze each other with friction
quick: true
model: xpbd
dimension: 3
particles:
  list:
    - {x: 0, y: 0, z: 0, vx: 2, vy: 1, vz: 0.5, radius: 0.5, mass: 3}
    - {x: 0.9, y: 0.5, z: 0.1, vx: -1, vy: 2, vz: -1.5, radius: 0.4}
    - {x: 0.5, y: -0.7, z: 0.4, vx: 1, vy: 3, vz: 1, radius: 0.3, mass: 0.5}
parameters: {friction: 0.2, gravity: [0.5, -2, 1]}
time: {end: 1/4, step: 2^-5}
checks:
  - momentum
  - agreement
  - rotation
  - drift
  - locality
