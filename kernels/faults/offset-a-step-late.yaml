summary: predicted positions meet the sliding images where those were at the start of the step
models: [xpbd]
experiment: sheared-grains
breaks: [translation]
edits:
  - file: engine/system.cl
    find: 's->tick.slide_per_step, steps);'
    replace: 's->tick.slide_per_step, max(steps, 1U) - 1);'
