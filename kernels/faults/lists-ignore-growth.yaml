summary: lists hold the partners of the radii that they were made with, and only motion renews them
models: [pbd]
experiment: pbd-growth
keeps_laws: both particles of a pair miss each other
edits:
  - file: pbd/jacobi.cl
    find: 'if (length < 12) {'
    replace: 'if (sqrt(square(walk_separation(&walk, s->sorted_x[j].xyz))) - (s->sorted_x[i].w + s->sorted_x[j].w) > jacobi_skin(s, rules)) continue; if (length < 12) {'
