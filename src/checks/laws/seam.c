#include "checks/laws/seam.h"

#include "checks/reach.h"
#include "search/cell_list.h"
#include "util/threads.h"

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

static bool is_near_seam(const Box *box, Vec x, Vec margins)
{
    const Vec fractions = box_fractions(box, x);
    for (int axis = 0; axis < 3; axis++)
        if (box->periodic[axis] && !(fabs(fractions.e[axis] - 0.5) < 0.5 - margins.e[axis]))
            return true;
    return false;
}

// The particles that can have a partner across a seam.
typedef struct {
    const Trial *trial;
    const Case *setup;
    Box box;
    size_t count, *index;
    Vec *x;
    double *radius; // that of a loose contact; NULL for points
    Neighbors near;
} SeamLayer;

static double pairs_across(const SeamLayer *layer, size_t i)
{
    const Traits *traits = &layer->trial->traits;
    const double adhesion_range = traits->range - own_length(layer->setup, traits), t = layer->box.time;
    double pairs = 0;
    FOR_EACH_NEIGHBOR (j, layer->near.of[i])
        pairs +=
            i < j && seam_lies_between(&layer->box, layer->x[i], layer->x[j]) &&
            (!traits->hard_spheres || box_distance(&layer->box, layer->x[i], layer->x[j]) <
                                          LOOSE_CONTACT * (case_radius_at(layer->setup, layer->index[i], t) +
                                                           case_radius_at(layer->setup, layer->index[j], t)) +
                                              adhesion_range);
    return pairs;
}

// Overwrites the layer's positions, which are at first those of all particles.
static Status count_in_layer(SeamCount *count, SeamLayer *layer, double cutoff, Error *error)
{
    const size_t total = layer->count;
    Vec margins = vec(0, 0, 0);
    for (int axis = 0; axis < layer->box.dimension; axis++)
        margins.e[axis] = LOOSE_CONTACT * cutoff / box_width(&layer->box, axis);
    FOR_EACH_PARTICLE(i, total, layer->index[i] = is_near_seam(&layer->box, layer->x[i], margins));
    layer->count = 0;
    for (size_t i = 0; i < total; i++) {
        if (!layer->index[i])
            continue;
        layer->x[layer->count] = layer->x[i];
        if (layer->radius)
            layer->radius[layer->count] = layer->radius[i];
        layer->index[layer->count++] = i;
    }
    const Reach reach = {layer->radius, layer->trial->traits.gap, cutoff};
    const Box box = layer->box;
    TRY(neighbors_find_sized(&layer->near, &box, layer->x, layer->count, reach, error));
    FOLD_PARTICLES(double, count->pairs, SUM_OF, i, layer->count, pairs_across(layer, i));
    return STATUS_OK;
}

static Status count_pairs(SeamCount *count, const Trial *trial, const Case *setup, const Frame *frame,
                          Error *error)
{
    const double cutoff = trial->traits.range * (trial->traits.hard_spheres ? LOOSE_CONTACT : 1);
    Pool pool = {0};
    SeamLayer layer = {trial,
                       setup,
                       box_at(&setup->box, frame->time),
                       frame->count,
                       POOL_NEW(&pool, size_t, frame->count),
                       .x = POOL_NEW(&pool, Vec, frame->count)};
    layer.radius = stretched_radii(setup, &trial->traits, frame->time, LOOSE_CONTACT, &pool);
    Status status = pool.failed ? OUT_OF_MEMORY(error) : STATUS_OK;
    if (status == STATUS_OK) {
        FOR_EACH_PARTICLE(i, frame->count, layer.x[i] = box_wrap(&layer.box, frame->x[i], NULL));
        count_constraints(count, setup, &layer.box, layer.x);
        status = cutoff > 0 ? count_in_layer(count, &layer, cutoff, error) : STATUS_OK;
    }
    neighbors_free(&layer.near);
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
        if (seam_counts(&box, axis))
            FOLD_PARTICLES(double, count->crossings, SUM_OF, i, frame->count,
                           box_crosses_seam(&box, axis, frame->x[i], before->x[i]));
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

static void add_image(Image *image, Image crossed)
{
    // Unsigned sums wrap around, and a broken solver may cross any number of times.
    for (int axis = 0; axis < 3; axis++)
        image->periods[axis] = (int32_t)((uint32_t)image->periods[axis] + (uint32_t)crossed.periods[axis]);
}

void seam_follow_images(const Case *setup, const Frame *before, const Frame *frame, Image *images)
{
    FOR_EACH_PARTICLE(i, frame->count, add_image(&images[i], seam_crossings(setup, before, frame, i)));
}
