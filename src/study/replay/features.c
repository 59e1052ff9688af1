#include "study/replay/features.h"

#include "study/replay/changes.h"

enum { BISECTIONS = 6 };

// More particles than this may all have to share a cell, which hardly any move keeps.
enum { MOST_PARTICLES_MOVED = 3 };

typedef Effect Trying(Shrinker *shrinker, Candidate *candidate);

static bool try_choice(Shrinker *shrinker, Trying *trying, Change *change, Choice choice, Effect *effect)
{
    Candidate candidate;
    if (!candidate_start(&candidate, shrinker, NULL))
        return false;
    if (!change(&candidate, choice)) {
        case_free(&candidate.setup);
        return false;
    }
    *effect = trying(shrinker, &candidate);
    return true;
}

// It stays if it does in any variant, and goes if it does in all.
static Effect try_variants(Shrinker *shrinker, Trying *trying, Change *change, int axis)
{
    Effect effect = FAILURE_UNSURE;
    for (int variant = 0; try_choice(shrinker, trying, change, (Choice){axis, variant, 1}, &effect);
         variant++)
        if (effect != FAILURE_GOES)
            break;
    return effect;
}

static bool is_needed(Shrinker *shrinker, Change *change, int axis)
{
    return try_variants(shrinker, attempt, change, axis) == FAILURE_GOES;
}

// Cuts the size of a needed feature to near the least that fails.
static void cut_to_least(Shrinker *shrinker, Change *change, int axis)
{
    Choice choice = {axis, 0, 0.5};
    Effect effect;
    for (int k = 0; k < BISECTIONS && try_choice(shrinker, attempt, change, choice, &effect); k++)
        choice.share /= effect == FAILURE_STAYS ? 1 : 2;
}

static bool is_needed_in_part(Shrinker *shrinker, Change *change, int axis)
{
    if (!is_needed(shrinker, change, axis))
        return false;
    cut_to_least(shrinker, change, axis);
    return true;
}

void test_scales(Shrinker *shrinker, Needs *needs)
{
    const Case *setup = &shrinker->reduction->setup;
    const Particles *p = &setup->particles;
    if (is_needed_in_part(shrinker, usual_length, 0))
        needs_add(needs, NEED_SCALE, "%s lengths (a range of %.2g in the replay)",
                  shrinker->reach < 1 ? "small" : "large", shrinker->reach);
    if (is_needed_in_part(shrinker, usual_step, 0))
        needs_add(needs, NEED_SCALE, "%s times (a step of %.2g in the replay)",
                  setup->step < 0x1p-5 ? "short" : "long", setup->step);
    if (is_needed_in_part(shrinker, usual_mass, 0))
        needs_add(needs, NEED_SCALE, "%s masses (%.2g in the replay)", p->mass[0] < 1 ? "small" : "large",
                  p->mass[0]);
    if (!(needs->kinds & NEED_STRAIN) && is_needed(shrinker, start_at_zero, 0))
        needs_add(needs, NEED_OTHER, "a clock that does not start at 0");
    if (is_needed_in_part(shrinker, number_by_rank, 0))
        needs_add(needs, NEED_OTHER, "ids other than 0, 1, 2, ... (up to %lld in the replay)",
                  (long long)p->id[p->count - 1]);
    if (is_needed_in_part(shrinker, move_near_origin, 0))
        needs_add(needs, NEED_SCALE, "a place far from the origin (%.0f ranges in the replay)",
                  distance_from_origin(setup) / shrinker->reach);
}

// Within the rounding of a float, at the start or after a free flight.
static bool is_on_face(const Case *setup, bool upper)
{
    const Traits traits = setup->model->traits(setup);
    const Box *box = &setup->box;
    for (size_t k = 0; k < 2 * setup->particles.count && box->bounded; k++) {
        const Vec x = vec_step(setup->particles.x[k / 2], (double)(k % 2) * setup->step,
                               flight_of(setup, &traits, k / 2));
        for (int axis = 0; axis < box->dimension; axis++)
            if (fabs(box_fractions(box, x).e[axis] - upper) * box_side(box, axis) <=
                0x1p-22 * fmax(box_side(box, axis), fabs(x.e[axis])))
                return true;
    }
    return false;
}

static bool has_coincident_pair(const Case *setup)
{
    for (size_t i = 0; i < setup->particles.count; i++)
        for (size_t j = 0; j < i; j++)
            if (box_distance(&setup->box, setup->particles.x[i], setup->particles.x[j]) == 0)
                return true;
    return false;
}

static bool test_ties(Shrinker *shrinker, Needs *needs)
{
    const Case *setup = &shrinker->reduction->setup;
    if (try_variants(shrinker, probe, shake_ties, 0) != FAILURE_GOES)
        return false;
    const bool coincide = has_coincident_pair(setup), on_upper = is_on_face(setup, true);
    const bool on_face = on_upper || is_on_face(setup, false);
    needs_add(needs, NEED_TIE | (on_upper && !coincide ? NEED_UPPER_FACE : 0), "an exact tie%s",
              coincide == on_face ? ""
              : coincide          ? " (the replay has two particles at one place)"
                                  : " (the replay has a particle on a face)");
    return true;
}

// Other radii or masses also give another motion, which may miss the fault by chance. The whole case has more
// chances.
static bool is_needed_by_both(Shrinker *shrinker, const Case *whole, Change *change)
{
    if (!is_needed(shrinker, change, 0))
        return false;
    Candidate candidate;
    for (int variant = 0; whole && candidate_start(&candidate, shrinker, whole); variant++) {
        if (!change(&candidate, (Choice){0, variant, 1})) {
            case_free(&candidate.setup);
            break;
        }
        if (probe(shrinker, &candidate) == FAILURE_STAYS)
            return false;
    }
    cut_to_least(shrinker, change, 0);
    return true;
}

static void test_shear(Shrinker *shrinker, const Case *whole, Needs *needs)
{
    const Case *setup = &shrinker->reduction->setup;
    if (!is_needed_by_both(shrinker, whole, drop_shear))
        return;
    if (is_needed_in_part(shrinker, lessen_strain, 0))
        needs_add(needs, NEED_SHEAR | NEED_STRAIN | NEED_SCALE,
                  "shear, and a large strain (%.3g in the replay)", fabs(setup->box.shear) * setup->start);
    else
        needs_add(needs, NEED_SHEAR, "shear");
}

void test_boundaries(Shrinker *shrinker, const Case *whole, Needs *needs)
{
    const Case *setup = &shrinker->reduction->setup;
    if (is_needed_by_both(shrinker, whole, drop_planes))
        needs_add(needs, NEED_OTHER, "a plane");
    if (is_needed_by_both(shrinker, whole, drop_spheres))
        needs_add(needs, NEED_OTHER, "a sphere");
    if (is_needed_by_both(shrinker, whole, stop_walls))
        needs_add(needs, NEED_MOVING_WALL, "a moving wall");
    if (is_needed_by_both(shrinker, whole, close_axes))
        needs_add(needs, NEED_OTHER, "an open axis");
    if (is_needed_by_both(shrinker, whole, drop_tilt))
        needs_add(needs, NEED_TILT,
                  is_needed_by_both(shrinker, whole, reduce_tilt) ? "a tilt of more than half a side"
                                                                  : "a tilted box");
    if (setup->box.shear != 0)
        test_shear(shrinker, whole, needs);
}

static void test_particles(Shrinker *shrinker, const Case *whole, Needs *needs)
{
    const Case *setup = &shrinker->reduction->setup;
    const Particles *p = &setup->particles;
    if (is_needed(shrinker, unfix, 0))
        needs_add(needs, NEED_OTHER, "a fixed particle");
    if (is_needed_by_both(shrinker, whole, equal_radii))
        needs_add(needs, NEED_SCALE, "unequal radii (a ratio of %.5g in the replay)",
                  spread_of(p->radius, p->count));
    if (is_needed_by_both(shrinker, whole, equal_masses))
        needs_add(needs, NEED_SCALE, "unequal masses (a ratio of %.5g in the replay)",
                  spread_of(p->mass, p->count));
    if (is_needed_in_part(shrinker, gather, 0))
        needs_add(needs, NEED_SCALE, "particles far apart (%.0f ranges in the replay)",
                  longest_distance(setup) / shrinker->reach);
    if (is_needed_in_part(shrinker, slow_down, 0))
        needs_add(needs, NEED_SCALE, "a fast particle (%.2g ranges in one step in the replay)",
                  longest_travel_in_a_step(setup) / shrinker->reach);
}

static void test_box(Shrinker *shrinker, Needs *needs)
{
    const Box *box = &shrinker->reduction->setup.box;
    // To a lone particle, a box is narrow only against its speed or a center. And a twin has places of its
    // own.
    const Check *check = shrinker->reduction->check.check;
    const bool names_narrow =
        shrinker->reduction->setup.particles.count > 1 && !(check->laws & SYMMETRY_LAWS);
    unsigned narrow = 0, wide = 0;
    for (int axis = 0; axis < box->dimension; axis++) {
        wide |= (unsigned)is_needed_in_part(shrinker, shorten_box, axis) << axis;
        narrow |= (unsigned)(is_needed(shrinker, widen_box, axis) && names_narrow) << axis;
    }
    for (int axis = 0; axis < box->dimension && axis < 3; axis++)
        if ((wide | narrow) >> axis & 1)
            needs_add(needs, wide >> axis & 1 ? NEED_SCALE : NEED_OTHER,
                      "a %s box (%.4g ranges along %c in the replay)", wide >> axis & 1 ? "long" : "narrow",
                      box_side(box, axis) / shrinker->reach, AXIS_NAMES[axis]);
    if (is_needed(shrinker, move_to_origin, 0) && !(needs->kinds & NEED_SCALE))
        needs_add(needs, NEED_OTHER, box->bounded ? "a box whose origin is not 0" : "negative coordinates");
}

// An axis or a side is named only if the same case passes on the others.
static void test_faces(Shrinker *shrinker, Needs *needs)
{
    const Case *setup = &shrinker->reduction->setup;
    int count = 0, last = 0;
    unsigned kinds = 0;
    for (int axis = 0; axis < setup->box.dimension; axis++) {
        if (!is_needed(shrinker, move_off_faces, axis))
            continue;
        // A pair that fails only in a narrow band of places is lost by any move, seam or no seam.
        if (setup->particles.count > 1 &&
            try_variants(shrinker, probe, slide_along_axis, axis) != FAILURE_STAYS)
            return;
        if (setup->box.open[axis]) {
            needs_add(needs, NEED_OTHER, "a particle at or beyond an open face");
            continue;
        }
        count++;
        last = axis;
        kinds |= setup->box.periodic[axis] ? NEED_SEAM : NEED_WALL;
    }
    if (count > 1)
        needs_add(needs, kinds, "a corner, where %s meet",
                  kinds == NEED_SEAM   ? "seams"
                  : kinds == NEED_WALL ? "walls"
                                       : "a seam and a wall");
    if (count == 1 && last == 1 && setup->box.shear != 0)
        needs_add(needs, kinds, "the sliding seam");
    if (count != 1 || (last == 1 && setup->box.shear != 0))
        return;
    // The shift of a twin differs from axis to axis, so a turned case may miss the seam.
    const bool only_axis = shrinker->reduction->check.check != &translation_check &&
                           try_variants(shrinker, probe, turn_axes, 0) == FAILURE_GOES;
    const bool only_side =
        kinds == NEED_WALL && try_variants(shrinker, probe, mirror_axis, last) == FAILURE_GOES;
    const bool is_upper = setup->particles.x[0].e[last] > box_center(&setup->box).e[last];
    const char axis_name[] = {AXIS_NAMES[last], ' ', 0};
    needs_add(needs, kinds | (only_side && is_upper && is_on_face(setup, true) ? NEED_UPPER_FACE : 0),
              "%s %s%s%s",
              only_axis               ? "the"
              : only_side && is_upper ? "an"
                                      : "a",
              !only_side ? ""
              : is_upper ? "upper "
                         : "lower ",
              only_axis ? axis_name : "", kinds == NEED_SEAM ? "seam" : "wall");
}

static void test_pair(Shrinker *shrinker, Needs *needs)
{
    const Case *setup = &shrinker->reduction->setup;
    if (setup->particles.count != 2 || shrinker->counterexample.symptom != SYMPTOM_MISSED_PAIR)
        return;
    if (try_variants(shrinker, probe, add_particles_before, 0) == FAILURE_GOES)
        needs_add(needs, NEED_FIRST, "the first particle");
    if (needs->kinds == 0 && shrinker->reduction->check.check->focus &&
        try_variants(shrinker, attempt, lay_pair_along_axis, 0) == FAILURE_STAYS &&
        try_variants(shrinker, probe, bring_pair_near, 0) == FAILURE_GOES)
        needs_add(needs, NEED_APART, "a pair that is not near (%.2g of the cutoff in the replay)",
                  box_distance(&setup->box, setup->particles.x[0], setup->particles.x[1]) / shrinker->reach);
}

void test_features(Shrinker *shrinker, const Case *whole, Needs *needs)
{
    // Any move would break a tie, and seem to show that the failure needs what was moved.
    if (test_ties(shrinker, needs))
        return;
    test_particles(shrinker, whole, needs);
    const Case *setup = &shrinker->reduction->setup;
    if (setup->particles.count > MOST_PARTICLES_MOVED &&
        !(setup->constraints.count == 1 && setup->particles.count == MAX_CONSTRAINT_PARTICLES))
        return;
    test_box(shrinker, needs);
    if (shrinker->reduction->check.check != &tiling_check) // which tells nothing away from a seam
        test_faces(shrinker, needs);
    test_pair(shrinker, needs);
}
