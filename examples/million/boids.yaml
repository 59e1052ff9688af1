format: 1
summary: a million boids in a periodic box, for the live window
model: boids
box: {size: [100, 100, 100], periodic: all}
particles: {scene: lattice, fill: [100, 100, 100], jitter: 0.5, flow: random}
parameters: {range: 2, alignment: 1, cohesion: 1, separation: 1.5, speed: 1, min_speed: 0.5}
time: {step: 0.05, end: 100}
