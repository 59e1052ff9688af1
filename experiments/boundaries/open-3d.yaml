# x is periodic and y is open. z has walls.
format: 1
summary: particles of every model leave through open faces, and go on meeting
quick: true
model: pbd
dimension: 3
box: {size: [3.1, 2.3, 2.7], origin: [-1.3, 0.7, -0.4], periodic: x, open: y}
particles: {scene: traffic, count: 21, speed: 4}
vary:
  - {model: pbd, particles.drive: 4, particles.radius: 0.4}
  - {model: pbf, parameters.support: 1.1, parameters.compliance: 0.05}
  - {model: xpbd, particles.radius: 0.35, parameters.friction: 0.3}
  - {model: boids, parameters.rules: cucker-smale}
  - {model: bounce, parameters.gravity: [0, -4, 1]}
time: {end: 3/4, step: 2^-4}
checks:
  - agreement
  - translation
  - containment
