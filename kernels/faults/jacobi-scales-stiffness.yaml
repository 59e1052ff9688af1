summary: a Jacobi sweep scales the whole projection by the relaxation
models: [xpbd]
keeps_laws: >-
  One iteration then pushes with a share of the elastic force, so the material is softer. That is a consistent system
  with all the symmetries, and runs converge to it.
edits:
  - file: xpbd/physics.cl
    find: '/ ((1 + gamma) * S / omega + a)'
    replace: '* omega / ((1 + gamma) * S + a)'
