summary: id 0 is taken for an empty place
models: [pbd]
suggests: particle 0
edits:
  - file: grid.cl
    find: '    return marks & from_begin'
    replace: "    for (uint k = 0; k < count; k++)\n        marks &= id_of(s, base + k) == 0 ? ~(0x80000000U >> k) : ~0U;\n    return marks & from_begin"
