summary: friction between particles opposes each one's own motion, not their slip
models: [xpbd]
breaks: [momentum, symmetry]
edits:
  - file: xpbd/contacts.cl
    find: 'own.xyz - partner.xyz'
    replace: 'own.xyz'
