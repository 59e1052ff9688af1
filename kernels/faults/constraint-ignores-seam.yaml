summary: a constraint reaches across the box, not through the seam
models: [xpbd]
breaks: [translation]
edits:
  - file: xpbd/constraints.cl
    find: 'separation(s, to, from)'
    replace: '((s->x[to] - s->x[from]) + (s->moves[to] - s->moves[from])).xyz'
