summary: the velocity is (x - b)/h, which loses digits as h falls
models: [xpbd]
experiment: slope-slides
breaks: [convergence]
edits:
  - file: xpbd/stages.cl
    find: 'v = kicked(s, i, u, kick);'
    replace: 'v = (x - b.xyz) * per_tau_of(s, rules);'
