summary: a constraint's multiplier starts at 0 in each iteration
models: [xpbd]
keeps_laws: >-
  Each iteration then pushes with the whole elastic force, so the material is stiffer by the number of iterations. That
  is a consistent system with all the symmetries, and runs converge to it.
edits:
  - file: xpbd/constraints.cl
    find: 's->tick.pass > 0 ? s->constraint_details[c].multiplier : 0'
    replace: '0'
