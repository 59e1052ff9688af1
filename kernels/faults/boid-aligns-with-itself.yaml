summary: a boid counts itself among its neighbors
models: [boids]
edits:
  - file: boids.cl
    find: '(place != i - walk.begin)'
    replace: '(place == place)'
