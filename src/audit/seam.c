// Close pairs are as common across a seam as across the other planes. A force that misses the seam lets
// particles overlap there, and one that counts twice keeps them apart.
#include "audit/law.h"

#include "audit/plane_counts.h"
#include "util/text.h"

#include <stdlib.h>
#include <string.h>

// Pairs are counted up to this many spacings, on planes up to this many ranges from the seam.
#define RANGE_SPACINGS 1.5
#define REACH_RANGES 6

// The other planes have the same frames as the seam. So their spread holds all that correlation in time,
// layers and interfaces do to a count. The seam may lie outside it by this many times its width,
#define SPREAD_MARGIN 1.0
// and then by this many standard deviations of a count of different pairs.
#define COUNT_MARGIN 4.0

// A plane is compared with the seam if their densities are within this factor.
#define DENSITY_FACTOR 2

// A pass needs limits that would show twice the usual count, and a tenth of it.
#define MOST_EXCESS 2
#define LEAST_SHARE 0.1

// A frame with more candidates per particle has collapsed, and would exhaust memory.
enum { MOST_CANDIDATES = 2000 };

// The counts at the seam in the later part of the run, which is the last half to three quarters of it.
typedef struct {
    double older[RADII], newer[RADII];
} LateCounts;

typedef struct {
    PlaneCounts *counts[3]; // NULL for an axis that is not judged
    LateCounts late[3];
    size_t older_frames, newer_frames;
    double mobility[3]; // the share of the particles at the seam that have come from elsewhere
    double range;
    bool has_seam;
    Particles first;
    Vec *x;
    size_t capacity;
    Neighbors neighbors;
} Seam;

static Box box_in_use(const RunFacts *run, Box box)
{
    if (run->scale.dimension == 2) {
        box.dimension = 2;
        box.periodic[2] = false;
        box_flatten(&box);
    }
    return box;
}

static Status start(Seam *seam, const RunFacts *run, const RecordedFrame *frame, Error *error)
{
    const Box box = box_in_use(run, frame->faces);
    seam->range = fmin(RANGE_SPACINGS * run->scale.spacing, 0.9 * box_longest_range(&box));
    for (int axis = 0; axis < 3; axis++) {
        if (!box.periodic[axis])
            continue;
        PlaneCounts *counts = seam->counts[axis] = calloc(1, sizeof *counts);
        if (!counts)
            return OUT_OF_MEMORY(error);
        counts->axis = axis;
        counts->range = seam->range;
        counts->reach = fmin(box_width(&box, axis) / 2, REACH_RANGES * seam->range);
    }
    return particles_copy(&seam->first, &frame->snapshot.particles, error);
}

// Bounds the work of a search by the pairs that share a hashed cell.
static Status is_collapsed(const Seam *seam, size_t count, bool *collapsed, Error *error)
{
    uint32_t *cells = calloc(count, sizeof *cells);
    if (!cells)
        return OUT_OF_MEMORY(error);
    double pairs = 0;
    for (size_t i = 0; i < count; i++) {
        uint64_t hash = 0;
        for (int axis = 0; axis < 3; axis++)
            hash =
                (hash + (uint64_t)fmin(fabs(seam->x[i].e[axis] / seam->range), 1e18)) * 0x9E3779B97F4A7C15u;
        pairs += cells[(hash >> 20) % count]++;
    }
    free(cells);
    *collapsed = pairs > (double)count * MOST_CANDIDATES / 27;
    return STATUS_OK;
}

static void measure_mobility(Seam *seam, const Box *box, const Box *faces, const Particles *p, int axis)
{
    size_t near = 0, arrived = 0;
    for (size_t i = 0; i < p->count; i++) {
        if (nearer_face_gap(faces, axis, seam->x[i]) > seam->range / 2)
            continue;
        const size_t origin = particles_find(&seam->first, p->id[i]);
        near++;
        arrived += origin == seam->first.count ||
                   fabs(vec_dot(box_separation(box, seam->x[i], seam->first.x[origin]),
                                box_face_normal(faces, axis))) > seam->range / 5;
    }
    seam->mobility[axis] = near ? (double)arrived / (double)near : 0;
}

static void count_frame(Seam *seam, const RunFacts *run, const Box *box, const Box *faces, const Particles *p)
{
    const bool starts_anew = (run->frames & (run->frames - 1)) == 0;
    if (starts_anew) {
        seam->older_frames = seam->newer_frames;
        seam->newer_frames = 0;
    }
    seam->newer_frames++;
    for (int axis = 0; axis < 3; axis++) {
        LateCounts *late = &seam->late[axis];
        if (!seam->counts[axis] || !box->periodic[axis])
            continue;
        if (starts_anew) {
            memcpy(late->older, late->newer, sizeof late->older);
            memset(late->newer, 0, sizeof late->newer);
        }
        plane_counts_add(seam->counts[axis], box, faces, seam->x, p->id, p->count, &seam->neighbors,
                         late->newer);
        measure_mobility(seam, box, faces, p, axis);
    }
}

static Status observe(void *state, const RunFacts *run, const Interval *interval, Error *error)
{
    Seam *seam = state;
    const Snapshot *now = &interval->after->snapshot;
    const Particles *p = &now->particles;
    const Box faces = box_in_use(run, interval->after->faces),
              box = box_is_tilted(&faces) ? faces : box_in_use(run, now->box);
    seam->has_seam |= box_has_seam(&box);
    if (!box_has_seam(&box) || run->scale.spacing == 0 || p->count == 0)
        return STATUS_OK;
    if (seam->first.count == 0)
        TRY(start(seam, run, interval->after, error));
    if (!(seam->range > 0) || seam->range > box_longest_range(&box))
        return STATUS_OK;
    if (!array_reserve(&seam->x, &seam->capacity, p->count, sizeof *seam->x))
        return OUT_OF_MEMORY(error);
    for (size_t i = 0; i < p->count; i++) {
        seam->x[i] = (box_is_tilted(&faces) ? box_wrap : box_wrap_upright)(&box, p->x[i], NULL);
        if (box.dimension == 2)
            seam->x[i].e[2] = 0;
    }
    bool collapsed;
    TRY(is_collapsed(seam, p->count, &collapsed, error));
    if (collapsed)
        return STATUS_OK;
    TRY(neighbors_find(&seam->neighbors, &box, seam->x, p->count, seam->range, error));
    count_frame(seam, run, &box, &faces, p);
    return STATUS_OK;
}

static bool is_comparable(const PlaneCounts *counts, size_t slice)
{
    const double density = counts->particles[slice], at_seam = counts->particles_at_seam;
    return fabs(plane_counts_position(counts, slice)) > counts->range && density > 0 &&
           density <= DENSITY_FACTOR * at_seam && at_seam <= DENSITY_FACTOR * density;
}

static double comparable_length(const PlaneCounts *counts)
{
    double slices = 0;
    for (size_t slice = 0; slice < SLICES; slice++)
        slices += is_comparable(counts, slice);
    return slices * 2 * counts->reach / SLICES;
}

// The pairs within one radius, as sums over the frames.
typedef struct {
    const PlaneCounts *counts;
    size_t radius;
    double seam, usual, low, high;
    double ratio; // how far the seam lies from the usual count, as a share of the way to the limit
} Comparison;

static Comparison compare(const PlaneCounts *counts, size_t radius)
{
    double least = (double)INFINITY, most = 0, sum = 0, slices = 0;
    double least_middle = (double)INFINITY, most_middle = 0, thinnest = (double)INFINITY, densest = 0;
    for (size_t slice = 0; slice < SLICES; slice++) {
        if (!is_comparable(counts, slice))
            continue;
        const double middle = (counts->spanning[radius][slice] + counts->touching[radius][slice]) / 2;
        least = fmin(least, counts->spanning[radius][slice]);
        most = fmax(most, counts->touching[radius][slice]);
        least_middle = fmin(least_middle, middle);
        most_middle = fmax(most_middle, middle);
        thinnest = fmin(thinnest, counts->particles[slice]);
        densest = fmax(densest, counts->particles[slice]);
        sum += middle;
        slices++;
    }
    // The seam may go through the densest or the thinnest part, and pairs go with the square of the density.
    most *= pow(fmax(1, counts->particles_at_seam / densest), 2);
    least *= pow(fmin(1, counts->particles_at_seam / thinnest), 2);
    Comparison c = {counts, radius, counts->seam[radius], .usual = sum / slices};
    // A pair that stays for many frames is still one event. The root of a count of events has a deviation of
    // 1/2.
    const double events = counts->distinct[0][radius] + counts->distinct[1][radius];
    const double repeats =
        fmax(c.seam / fmax(1, counts->distinct[0][radius]),
             events > 0 ? (c.seam + counts->opposite[radius]) / events : (double)counts->frames);
    const double margin = SPREAD_MARGIN * (most_middle - least_middle),
                 root = COUNT_MARGIN / 2 * sqrt(repeats);
    c.high = pow(sqrt(most + margin + repeats) + root, 2);
    c.low = pow(fmax(0, sqrt(fmax(0, least - margin)) - root), 2);
    c.ratio = c.seam > c.usual   ? (c.seam - c.usual) / (c.high - c.usual)
              : c.seam < c.usual ? (c.usual - c.seam) / (c.usual - c.low)
                                 : 0;
    return c;
}

static void report(const Comparison *c, Result *result)
{
    static const char *const COLUMNS[] = {"position", "pairs", "compared", NULL};
    const PlaneCounts *counts = c->counts;
    const double frames = (double)counts->frames, radius = plane_counts_radius(counts, c->radius);
    table_start(&result->series, "seam", COLUMNS);
    for (size_t slice = 0; slice < SLICES; slice++) {
        const double pairs = (counts->spanning[c->radius][slice] + counts->touching[c->radius][slice]) / 2;
        table_add_row(&result->series, (double[]){plane_counts_position(counts, slice), pairs / frames,
                                                  is_comparable(counts, slice)});
    }
    result_set_metric(result, "value", c->seam / frames);
    result_set_metric(result, "usual", c->usual / frames);
    result_set_metric(result, "low", c->low / frames);
    result_set_metric(result, "high", c->high / frames);
    result_set_metric(result, "ratio", c->ratio);
    result_set_metric(result, "distance", radius);
    result_set_metric(result, "axis", counts->axis);
    FORMAT(result->measured, "%.3g pairs", c->seam / frames);
    FORMAT(result->limit, "%.3g to %.3g", c->low / frames, c->high / frames);
    result_add_reason(
        result,
        "per frame, %.3g pairs nearer than %.3g cross the seam of %c, and %.3g cross other planes; the "
        "limits are %.3g and %.3g",
        c->seam / frames, radius, AXIS_NAMES[counts->axis], c->usual / frames, c->low / frames,
        c->high / frames);
}

// Without their forces, particles would overlap at the seam as those of an ideal gas do. The pairs of such a
// gas that cross a plane grow with the radius to the power of the dimension plus one.
static double share_of_ideal_gas(const PlaneCounts *counts, size_t radius, int dimension)
{
    return pow(plane_counts_radius(counts, radius) / counts->range, dimension + 1);
}

static bool would_show_missed_force(const PlaneCounts *counts, int dimension)
{
    const double within_range = compare(counts, 0).usual;
    for (size_t radius = 1; radius < RADII; radius++)
        if (within_range * share_of_ideal_gas(counts, radius, dimension) >
            MOST_EXCESS * compare(counts, radius).high)
            return true;
    return false;
}

// The one pair that is added keeps a radius with no pairs by chance from counting.
static bool overlap_freely(const PlaneCounts *counts, int dimension)
{
    const double within_range = compare(counts, 0).usual;
    for (size_t radius = 1; radius < RADII; radius++)
        if (LEAST_SHARE * (within_range * share_of_ideal_gas(counts, radius, dimension)) >
            compare(counts, radius).usual + 1)
            return false;
    return within_range * share_of_ideal_gas(counts, 0, dimension) > 1 / (LEAST_SHARE * LEAST_SHARE);
}

static bool fades(const Seam *seam, const Comparison *c)
{
    const int axis = c->counts->axis;
    const double late = (seam->late[axis].older[c->radius] + seam->late[axis].newer[c->radius]) *
                        (double)c->counts->frames / (double)(seam->older_frames + seam->newer_frames);
    return (late - c->usual) / (c->seam - c->usual) < 0.75;
}

static bool lies_in_gap(const Comparison *c)
{
    const double *at_face = c->counts->particles_at_face, even_share = c->counts->particles_at_seam / 16;
    return c->seam < c->low && fmin(at_face[0], at_face[1]) < even_share / 4;
}

// A start may have a gap or overlaps at the seam, and a wall or a grain boundary may lie there.
static Finding weigh(const Seam *seam, const Comparison *c)
{
    if (c->seam >= c->low && c->seam <= c->high)
        return FINDING_HELD;
    return seam->mobility[c->counts->axis] >= 0.5 && !fades(seam, c) && !lies_in_gap(c) ? FINDING_BROKEN
                                                                                        : FINDING_SUSPECT;
}

static int severity(Finding finding)
{
    return finding == FINDING_BROKEN ? 2 : finding == FINDING_SUSPECT;
}

static Finding conclude(void *state, const RunFacts *run, Result *result)
{
    Seam *seam = state;
    // A single state may be the user's start, and then says nothing of the code.
    if (seam->has_seam && !run->moves)
        return UNJUDGED(result, "%s", why_still(run));
    Comparison worst = {0};
    Finding finding = FINDING_HELD;
    char axes[4] = "";
    bool compared = false, is_gas = false;
    for (int axis = 0; axis < 3; axis++) {
        PlaneCounts *counts = seam->counts[axis];
        if (!counts || counts->frames == 0)
            continue;
        plane_counts_finish(counts);
        if (comparable_length(counts) < 1.5 * counts->range)
            continue;
        compared = true;
        is_gas |= overlap_freely(counts, run->scale.dimension);
        const bool keeps_apart = would_show_missed_force(counts, run->scale.dimension);
        for (size_t radius = 0; radius < RADII; radius++) {
            const Comparison c = compare(counts, radius);
            const Finding own = weigh(seam, &c);
            const bool is_sharp =
                keeps_apart && c.high <= MOST_EXCESS * c.usual && c.low >= LEAST_SHARE * c.usual;
            if (is_sharp && !strchr(axes, AXIS_NAMES[axis]))
                axes[strlen(axes)] = AXIS_NAMES[axis];
            const int rise = severity(own) - severity(finding);
            if ((is_sharp || own != FINDING_HELD) && (rise > 0 || (rise == 0 && c.ratio >= worst.ratio))) {
                worst = c;
                finding = own;
            }
        }
    }
    if (!worst.counts && is_gas) {
        result_conclude(result, VERDICT_SKIP,
                        "the particles overlap freely, so a missed force would not stand out. A broken seam "
                        "can itself heat a run that much");
        return FINDING_UNCLEAR;
    }
    if (!worst.counts)
        return UNJUDGED(result, "%s",
                        !seam->has_seam ? "the run has no periodic axis"
                        : !compared     ? "too few planes have as many particles around them as a seam has"
                                    : "a missed force would not stand out from the other planes: the run is "
                                      "too short, or its particles lie in layers");
    report(&worst, result);
    if (finding == FINDING_HELD)
        result_add_reason(result, ". The seams of %s could be judged", axes);
    else if (lies_in_gap(&worst))
        result_add_reason(result, ". But the seam lies in a gap, such as that between the faces of a slab");
    else if (fades(seam, &worst))
        result_add_reason(result, ". But the difference fades, and may come from the start");
    else if (finding == FINDING_SUSPECT)
        result_add_reason(
            result, ". The particles there hardly mix, so a wall or a flaw of the packing may lie there");
    return finding;
}

static void release(void *state)
{
    Seam *seam = state;
    for (int axis = 0; axis < 3; axis++)
        free(seam->counts[axis]);
    particles_free(&seam->first);
    free(seam->x);
    neighbors_free(&seam->neighbors);
}

const RecordedLaw seam_law = {sizeof(Seam), observe, conclude, release};
