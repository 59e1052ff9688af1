summary: the field is taken at the end of the step
models: [pbd]
experiment: tissue
breaks: [momentum]
edits:
  - file: pbd/forces.cl
    find: 'variables_of(s, rules, id, s->tick.step - 1);'
    replace: 'variables_of(s, rules, id, s->tick.step);'
