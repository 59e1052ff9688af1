summary: the way to the target ignores the seams
models: [boids]
edits:
  - file: boids.cl
    find: 'minimum_image(s, target - x)'
    replace: 'target - x'
