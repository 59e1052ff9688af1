format: 1
summary: a cloth falls over a sphere, and friction holds it there
model: xpbd
particles:
  {scene: cloth, side: 21, spacing: 0.1, first: [-1, 0.625, -1], density: 1, compliance: 1e-3, damping: 0.2,
   bend_compliance: 1000, pinned: []}
parameters:
  gravity: [0, -10, 0]
  friction: 0.5
  spheres: [{center: [0, 0, 0], radius: 0.5}]
time: {end: 0.75, step: 2^-11}
checks: [agreement, symmetry, containment, energy, material]
