summary: a few particles on the sliding seam of a sheared box
model: own
box: {size: [8, 8, 8], shear: 0.125}
particles: {scene: clusters, place: seams, count: 16, lead: 0.02}
time: {start: 3, end: 3.3, step: 0.005}
checks: [translation, momentum]
