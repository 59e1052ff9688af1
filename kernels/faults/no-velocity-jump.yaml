summary: a particle keeps its velocity when it crosses a sliding seam
models: [boids]
experiment: sheared-boids
breaks: [momentum]
edits:
  - file: engine/seams_and_walls.cl
    find: 'kicked(s, i, v, velocity_jump(s, x, wrapped))'
    replace: 'v'
