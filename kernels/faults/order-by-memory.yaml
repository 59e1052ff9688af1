summary: a sequential sweep takes pairs in the order of the sort, not of the ids
models: [pbd]
breaks: [translation]
edits:
  - file: pbd/sequential.cl
    find: 'return id_of(s, i);'
    replace: 'return i;'
