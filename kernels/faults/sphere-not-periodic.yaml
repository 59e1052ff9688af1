summary: a sphere is not seen through a seam
models: [pbd]
experiment: curved-images
breaks: [containment]
edits:
  - file: bounce/obstacles.cl
    find: 'box_minimum_image(&s->space.box, x - point.xyz)'
    replace: 'x - point.xyz'
