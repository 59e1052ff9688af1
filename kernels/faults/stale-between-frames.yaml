summary: lists are never renewed in the steps between two frames
models: [pbd]
keeps_laws: the laws are judged on runs with a frame at every step, and those are right
edits:
  - file: pbd/stages.cl
    find: 'atomic_max(stale_after + queued % 2, queued);'
    replace: ';'
