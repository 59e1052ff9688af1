summary: friction takes a moving wall to be at rest
models: [xpbd]
experiment: moving-2d
breaks: [drift]
edits:
  - file: xpbd/contacts.cl
    find: '(real3)(wall.travel[0], wall.travel[1], wall.travel[2])'
    replace: '(real3)(0)'
