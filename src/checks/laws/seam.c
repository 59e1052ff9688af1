#include "checks/laws/seam.h"

#include "search/search_pairs.h"

// Pairs are counted on about this many particle states of a run.
#define STATES_SEARCHED 20000

// A projection leaves a pair exactly in contact, so touching is taken a little loosely.
#define LOOSE_CONTACT 1.001

static bool is_offset(const Box *box, int axis)
{
    Vec edge = box_edge(box, axis);
    edge.e[axis] = 0;
    return box->periodic[axis] && (!vec_is_zero(edge) || (axis == 1 && box->shear != 0));
}

bool seam_counts(const Box *box, int axis)
{
    return is_offset(box, axis) || (box->periodic[axis] && !is_offset(box, 1) && !is_offset(box, 2));
}

bool seam_lies_between(const Box *box, Vec a, Vec b)
{
    for (int axis = 0; axis < 3; axis++)
        if (box_crosses_seam(box, axis, a, b) && seam_counts(box, axis))
            return true;
    return false;
}

Vec seam_shift(const Box *box, const bool axes[3], Vec x)
{
    Vec fractions = box_fractions(box, x);
    for (int axis = 0; axis < 3; axis++)
        fractions.e[axis] = axes[axis] ? 0 : fractions.e[axis];
    Vec shift = vec_sub(box_point(box, fractions), x);
    for (int axis = 0; axis < 3; axis++)
        shift.e[axis] = axes[axis] ? shift.e[axis] : 0;
    return shift;
}

// A constraint joins its particles at any distance.
static void count_constraints(SeamCount *count, const Case *setup, const Box *box, const Vec *x)
{
    for (size_t k = 0; k < setup->constraints.count; k++) {
        const Constraint *constraint = &setup->constraints.items[k];
        for (int m = 1; m < constraint->size; m++)
            count->pairs += seam_lies_between(box, x[constraint->particle[constraint_anchor(constraint, m)]],
                                              x[constraint->particle[m]]);
    }
}

static Status count_pairs(SeamCount *count, const Trial *trial, const Case *setup, const Frame *frame,
                          Error *error)
{
    const Box now = box_at(&setup->box, frame->time), *box = &now;
    const bool hard = trial->traits.hard_spheres;
    const double adhesion_range = trial->traits.range - own_length(setup, &trial->traits);
    Pool pool = {0};
    Particles state = setup->particles;
    state.x = POOL_NEW(&pool, Vec, frame->count);
    for (size_t i = 0; i < frame->count && state.x; i++)
        state.x[i] = box_wrap(box, frame->x[i], NULL);
    const Search search = {box, &state, trial->traits.range * (hard ? LOOSE_CONTACT : 1)};
    PairList pairs = {0};
    const Status status = !state.x            ? OUT_OF_MEMORY(error)
                          : search.cutoff > 0 ? search_pairs(&search, &pairs, error)
                                              : STATUS_OK;
    for (size_t i = 0; i < frame->count && status == STATUS_OK && pairs.first; i++) {
        for (size_t k = pairs.first[i]; k < pairs.first[i + 1]; k++) {
            const Neighbor *other = &pairs.neighbors[k];
            const bool touching =
                !hard || other->distance < LOOSE_CONTACT * (case_radius_at(setup, i, frame->time) +
                                                            case_radius_at(setup, other->j, frame->time)) +
                                               adhesion_range;
            count->pairs += i < other->j && touching && seam_lies_between(box, state.x[i], state.x[other->j]);
        }
    }
    if (status == STATUS_OK)
        count_constraints(count, setup, box, state.x);
    pairs_free(&pairs);
    pool_free(&pool);
    return status;
}

Status seam_count_step(SeamCount *count, const Trial *trial, const Case *setup, const Frame *before,
                       const Frame *frame, Error *error)
{
    if (!box_has_seam(&setup->box))
        return STATUS_OK;
    const Box box = box_at(&setup->box, frame->time);
    for (int axis = 0; axis < 3 && before; axis++)
        for (size_t i = 0; i < frame->count && seam_counts(&box, axis); i++)
            count->crossings += box_crosses_seam(&box, axis, frame->x[i], before->x[i]);
    // Until one is found, no step is passed over.
    const long stride = (long)((double)frame->count * (double)setup->steps / STATES_SEARCHED) + 1;
    if (trial_has_interactions(trial) && (count->pairs == 0 || frame->step % stride == 0))
        return count_pairs(count, trial, setup, frame, error);
    return STATUS_OK;
}

void seam_report(const SeamCount *count, const Box *box, Result *result)
{
    if (!box_has_seam(box))
        return;
    result_set_metric(result, "crossings", count->crossings);
    result_set_metric(result, "cross_seam_pairs", count->pairs);
}

// The velocity has jumped already, which takes the slide back to the step's start.
Image seam_crossings(const Case *setup, const Frame *before, const Frame *frame, size_t i)
{
    const Box box = box_at(&setup->box, before->time);
    return box_nearest_image(&box, vec_sub(vec_step(before->x[i], setup->step, frame->v[i]), frame->x[i]));
}

void seam_follow_images(const Case *setup, const Frame *before, const Frame *frame, Image *images)
{
    for (size_t i = 0; i < frame->count; i++) {
        const Image crossed = seam_crossings(setup, before, frame, i);
        for (int axis = 0; axis < 3; axis++)
            // Unsigned sums wrap around, and a broken solver may cross any number of times.
            images[i].periods[axis] =
                (int32_t)((uint32_t)images[i].periods[axis] + (uint32_t)crossed.periods[axis]);
    }
}
