format: 1
summary: a column of grains collapses, and friction leaves a heap
model: xpbd
box: {size: [6, 3.5], periodic: x}
particles: {scene: pile, count: 160, side: 8, radius: 0.05, gap: 0.7}
parameters: {gravity: [0, -10], friction: 0.4, iterations: 4}
time: {end: 1.5, step: 2^-10}
checks: [agreement, neighbors, translation, containment, energy, material]
