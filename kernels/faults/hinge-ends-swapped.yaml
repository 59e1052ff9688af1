summary: the two ends of a hinge's edge get each other's gradient
models: [xpbd]
experiment: hinge
breaks: [angular-momentum]
edits:
  - file: xpbd/physics.cl
    find: 'dot(e2, e1) * by_2 + dot(e3, e1) * by_3'
    replace: 'dot(e1 - e2, e1) * by_2 + dot(e1 - e3, e1) * by_3'
