# The volume is 2% above the lattice's. That pressure keeps the cores of the vortices from opening into voids.
format: 1
summary: a buoyant plume drifts through periodic side walls above a floor
model: pbf
dimension: 2
box: {size: [32, 32], periodic: x}
particles: {scene: lattice, drift: [2, 0], ball: [24, 7], ball_radius: 4.5, ball_force: [0, 2]}
parameters: {support: 2.5, walls: mirror, compliance: 0.002, volume: 1.01, iterations: 3, viscosity: 4}
time: {end: 7.5, step: 2^-6}
checks:
  - momentum
  - agreement
  - neighbors
  - translation: {steps: 256}
  - tiling: {steps: 64}
  - containment
