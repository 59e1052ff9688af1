summary: Cucker-Smale boids are drawn to the velocity of their neighbors, not to the difference
models: [boids]
edits:
  - file: boids.cl
    find: '(s->sorted_v[j].xyz - v)'
    replace: '(s->sorted_v[j].xyz - 0.98F * v)'
