summary: the lower face of an open axis is a wall
models: [pbd]
experiment: open-2d
breaks: [translation]
edits:
  - file: engine/seams_and_walls.cl
    find: 'const DeviceBox box = box_with_present_walls(s);'
    replace: |-
      DeviceBox box = box_with_present_walls(s);
      const real3 is_axis = (real3)(1, 1, s->space.dimension - 2);
      box.lower_wall.xyz = is_axis > 0 && box.period.xyz == 0 ? (real3)(0) : box.lower_wall.xyz;
