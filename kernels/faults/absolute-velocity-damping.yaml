summary: a constraint damps its particles' own motion, not their relative motion
models: [xpbd]
breaks: [symmetry]
edits:
  - file: xpbd/physics.cl
    find: 'dot(m.by_1, d1 - d0) + dot(m.by_2, d2 - d0) + dot(m.by_3, d3 - d0)'
    replace: 'dot(m.by_1, d1) + dot(m.by_2, d2) + dot(m.by_3, d3)'
