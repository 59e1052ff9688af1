summary: partners that do not fit a list are dropped
models: [pbd]
breaks: [momentum]
edits:
  - file: pbd/jacobi.cl
    find: 'list.s0 = CROWDED;'
    replace: 'length = JACOBI_LIST_CAPACITY;'
