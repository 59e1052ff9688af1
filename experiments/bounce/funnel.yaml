format: 1
summary: balls fall past spheres into a three-sided funnel, by the push-out response
quick: true
model: bounce
dimension: 3
box: {size: [3, 3, 3], origin: [-1.5, -1, -1.5], periodic: none}
particles: {scene: row, count: 13, first: [-0.6, 0.9, -0.5], offset: [0.1, 0.03, 0.07], velocity: [0.5, -1, 0.7]}
parameters:
  gravity: [0, -10, 0]
  restitution: 0.5
  response: push-out
  planes:
    - {point: [0, -0.7, 0], normal: [1, 1.1, 0.2]}
    - {point: [0, -0.7, 0], normal: [-0.7, 1, 1]}
    - {point: [0, -0.7, 0], normal: [-0.5, 1, -1.2]}
  spheres:
    - {center: [0.45, -0.2, 0.1], radius: 0.3}
    - {center: [0.3, -0.2, -0.25], radius: 0.25}
    - {center: [0, 0.3, 0], radius: 1.25, hollow: true}
time: {end: 2, step: 2^-6}
checks:
  - agreement
  - containment
  - energy
