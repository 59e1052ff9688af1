summary: a constraint's multiplier starts at 0 in each iteration
models: [xpbd]
edits:
  - file: xpbd/constraints.cl
    find: 's->tick.pass > 0 ? constraint.multiplier : 0'
    replace: '0'
