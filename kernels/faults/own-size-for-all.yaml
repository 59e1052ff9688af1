summary: a particle looks for those of other sizes only as far as for its equals
models: [pbd]
experiment: pbd-sizes
breaks: [momentum]
edits:
  - file: engine/classes.cl
    find: '->radius + s->classes[in->number].radius;'
    replace: '->radius * 2;'
