format: 1
summary: the flip response leaves balls outside the box
quick: true
model: bounce
dimension: 2
box: {size: [4.3, 3.7], origin: [-1.3, 0.7], periodic: none}
particles: {scene: traffic, count: 15, speed: 4}
parameters: {gravity: [0, -6], response: flip}
time: {end: 2, step: 2^-5}
checks:
  - agreement
  - containment: {expect: fail}
  - energy
