summary: the unused places of a list hold 0, which is the index of whichever particle is sorted first
models: [pbd]
breaks: [locality]
edits:
  - file: pbd/jacobi.cl
    find: 'vload4(0, list + k) : (uint4)(i);'
    replace: 'vload4(0, list + k) : (uint4)(0, 0, 0, i);'
