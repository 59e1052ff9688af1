summary: a particle looks for those of other sizes only as far as for its equals
models: [pbd]
experiment: pbd-sizes
breaks: [momentum]
edits:
  - file: engine/classes.cl
    find: 'own->radius + s->classes[in->next_class].radius;'
    replace: 'own->radius + own->radius;'
