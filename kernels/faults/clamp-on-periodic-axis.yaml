summary: a wall clamp acts on a periodic axis
models: [pbd]
suggests: clamp acts on a periodic axis
edits:
  - file: space.cl
    find: 'float inside = fmod(x, period);'
    replace: 'float inside = clamp(x, 0.0F, nextafter(period, 0.0F));'
