# The kernels' own cells are upright in any box. So this drops the pairs that such slanted cells would miss: those
# whose cells are not next to each other.
summary: slanted cells are a range long along their edges, so their faces are less than a range apart
models: [pbf]
experiment: tilted-pbf
breaks: [translation]
edits:
  - file: engine/neighbors.cl
    find: 'DEVICE uint mark_shifted('
    replace: |-
      DEVICE real2 slanted_cell(const DeviceBox *box, real3 x, real range)
      {
          const real y = x.y - x.z * box->slope.z;
          const real2 fractions = (real2)(x.x - y * box->slope.x - x.z * box->slope.y, y) * box->per_period.xy;
          const real2 edges = box->period.xy * (real2)(1, hypot(REAL(1.0), box->slope.x));
          return floor(fractions * floor(edges / range));
      }
      DEVICE uint mark_shifted(
  - file: engine/neighbors.cl
    find: 'return marks << (32 - tested) &'
    replace: |-
      for (uint k = 0; k < min(walk->end - base, 32U); k++) {
          const real2 apart = slanted_cell(&s->space.box, walk->x, range) -
                              slanted_cell(&s->space.box, position_at_sort(s, base + k) + shift, range);
          marks &= any(fabs(apart) > 1) ? ~(1U << (tested - 1 - k)) : ~0U;
      }
      return marks << (32 - tested) &
