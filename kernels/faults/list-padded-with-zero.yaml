summary: the unused places of a list hold 0, which is the index of whichever particle is sorted first
models: [pbd]
breaks: [locality]
edits:
  - file: pbd/jacobi.cl
    find: "uint8 list = (uint8)(i);\n    uint4 tail = (uint4)(i);"
    replace: "uint8 list = (uint8)(0);\n    uint4 tail = (uint4)(0);"
  - file: pbd/jacobi.cl
    find: '*list_item(s, i, k) = i;'
    replace: '*list_item(s, i, k) = 0;'
