summary: a Jacobi sweep scales the whole projection by the relaxation
models: [xpbd]
edits:
  - file: xpbd/physics.cl
    find: '/ ((1 + gamma) * S / omega + a)'
    replace: '* omega / ((1 + gamma) * S + a)'
