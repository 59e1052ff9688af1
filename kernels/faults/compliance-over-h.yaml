summary: the compliance is divided by h, not by its square
models: [xpbd]
breaks: [convergence]
edits:
  - file: xpbd/physics.cl
    find: 'alpha * per_tau * per_tau'
    replace: 'alpha * per_tau'
