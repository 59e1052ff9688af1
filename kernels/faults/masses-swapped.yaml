summary: each particle of a pair moves by the share of the other
models: [pbd]
breaks: [momentum]
edits:
  - file: pbd/sequential.cl
    find: 'move = inverse_mass(s, rules, i) * push;'
    replace: 'move = inverse_mass(s, rules, j) * push;'
