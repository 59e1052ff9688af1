summary: contacts allow a fixed overlap
models: [pbd]
edits:
  - file: pbd_contact.cl
    find: '    const float r_squared = square(r);'
    replace: "    const float r_squared = square(r);\n    touching *= 0.99F;"
