summary: a soft block tumbles through the periodic seam
model: xpbd
box: {size: [4, 2.6], periodic: x}
particles:
  {scene: block, side: 7, spacing: 0.16, first: [1.9, 0.8], density: 10, compliance: 0.02, damping: 0.2,
   volume_compliance: 1e-4, velocity: [1.5, 0], spin: -1}
time: {end: 2.5, step: 2^-8}
