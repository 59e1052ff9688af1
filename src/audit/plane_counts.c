#include "audit/plane_counts.h"

#include "audit/faces.h"

enum { RADII_PER_OCTAVE = 12 };

double plane_counts_radius(const PlaneCounts *counts, size_t radius)
{
    return counts->range * exp2(-(double)radius / RADII_PER_OCTAVE);
}

double plane_counts_position(const PlaneCounts *counts, size_t slice)
{
    return counts->reach * (2 * ((double)slice + 0.5) / SLICES - 1);
}

// Until the end, a row holds the differences between its slices. `first` and `end` are whole numbers.
static void add_slices(double *row, double first, double end)
{
    if (!(first < end && end > 0 && first < SLICES))
        return;
    row[first > 0 ? (size_t)first : 0]++;
    row[end < SLICES ? (size_t)end : SLICES]--;
}

static double in_slices(const PlaneCounts *counts, double position)
{
    return (position / counts->reach + 1) * SLICES / 2;
}

// Other pairs may share the slot, which can only lower the count.
static void note_pair(PlaneCounts *counts, int plane, int64_t a, int64_t b, size_t radius)
{
    const uint64_t hash = ((uint64_t)a * 0x9E3779B97F4A7C15u + (uint64_t)b) * 0xD6E8FEB86659FD93u;
    unsigned char *closest = &counts->closest[plane][(hash >> 40) % PAIR_SLOTS];
    while (*closest <= radius)
        counts->distinct[plane][(*closest)++]++;
}

void plane_counts_add(PlaneCounts *counts, const Box *box, const Box *faces, const Vec *x, const int64_t *id,
                      size_t count, const Neighbors *neighbors, double seam[RADII])
{
    const int axis = counts->axis;
    const double side = box_width(faces, axis), range = counts->range;
    const Vec normal = box_face_normal(faces, axis);
    counts->frames++;
    for (size_t i = 0; i < count; i++) {
        const double height = face_gap(faces, axis, false, x[i]);
        counts->particles_at_seam += fmin(height, side - height) < range;
        counts->particles_at_face[0] += height < range / 8;
        counts->particles_at_face[1] += side - height < range / 8;
        for (int image = 0; image < 2; image++)
            add_slices(counts->particles, round(in_slices(counts, height - image * side - range)),
                       round(in_slices(counts, height - image * side + range)));
        FOR_EACH_NEIGHBOR (j, neighbors->of[i]) {
            if (j < i)
                continue;
            const Vec r = box_separation(box, x[j], x[i]);
            const size_t radius =
                (size_t)fmax(0, fmin(RADII_PER_OCTAVE * log2(range / vec_norm(r)), RADII - 1));
            const double rise = vec_dot(r, normal), low = height + fmin(rise, 0),
                         high = height + fmax(rise, 0);
            for (int image = 0; image < 2; image++) {
                const double from = in_slices(counts, low - image * side),
                             to = in_slices(counts, high - image * side);
                add_slices(counts->spanning[radius], ceil(from), floor(to));
                add_slices(counts->touching[radius], floor(from), floor(to) + 1);
            }
            if (box_is_upright(box) ? box_crosses_seam(box, axis, x[i], x[j]) : low < 0 || high >= side) {
                note_pair(counts, 0, id[i], id[j], radius);
                for (size_t k = 0; k <= radius; k++) {
                    counts->seam[k]++;
                    seam[k]++;
                }
            } else if (low < side / 2 && high >= side / 2) {
                note_pair(counts, 1, id[i], id[j], radius);
                for (size_t k = 0; k <= radius; k++)
                    counts->opposite[k]++;
            }
        }
    }
}

static void sum_up(double *row, const double *closer)
{
    for (size_t slice = 1; slice < SLICES; slice++)
        row[slice] += row[slice - 1];
    for (size_t slice = 0; closer && slice < SLICES; slice++)
        row[slice] += closer[slice];
}

void plane_counts_finish(PlaneCounts *counts)
{
    sum_up(counts->particles, NULL);
    for (size_t k = RADII; k-- > 0;) {
        sum_up(counts->spanning[k], k + 1 < RADII ? counts->spanning[k + 1] : NULL);
        sum_up(counts->touching[k], k + 1 < RADII ? counts->touching[k + 1] : NULL);
    }
}
