summary: bdf2's last move stays as it was when a particle crosses a sliding seam
models: [xpbd]
experiment: sheared-body
breaks: [translation]
edits:
  - file: xpbd/stages.cl
    find: 's->tick.h * velocity_jump(s, x, wrapped)'
    replace: '0'
