summary: contacts and walls see the radii of the start of the step
models: [pbd]
experiment: pbd-growth
breaks: [containment]
edits:
  - file: pbd/forces.cl
    find: 's->tick.step - 1 + s->tick.pass'
    replace: 's->tick.step - 1'
