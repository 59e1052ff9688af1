#include "checks/laws/twins/transform.h"

#include "core/random.h"

void transform_turn_about(Transform *transform, int dimension, Vec direction)
{
    const Vec n = dimension == 2 ? vec(0, 0, 1) : vec_unit(direction);
    transform->turned = true;
    for (int axis = 0; axis < dimension; axis++) {
        Vec e = vec(0, 0, 0);
        e.e[axis] = 1;
        // Rodrigues' formula.
        transform->turn[axis] =
            vec_step(vec_step(vec_scale(cos(1), e), sin(1), vec_cross(n, e)), (1 - cos(1)) * n.e[axis], n);
    }
}

static Vec permute(const Twin *twin, Vec a)
{
    const int dimension = twin->original->box.dimension;
    Vec result = a;
    for (int axis = 0; axis < dimension; axis++)
        result.e[axis] = a.e[(axis + twin->transform.axis_shift) % dimension];
    return result;
}

static Vec map_vector(const void *context, Vec a, bool is_point)
{
    const Twin *twin = context;
    const Transform *t = &twin->transform;
    if (t->turned) {
        const Vec r = is_point ? box_separation(&twin->original->box, a, t->pivot) : a;
        a = is_point ? t->pivot : vec(0, 0, 0);
        for (int axis = 0; axis < 3; axis++)
            a = vec_step(a, r.e[axis], t->turn[axis]);
        return a;
    }
    a = vec_scale(twin->transform.mirrored ? -1 : 1, permute(twin, a));
    return is_point ? vec_add(a, twin->transform.shift) : a;
}

// A shift moves the particles over the seams, but takes the walls along.
static Box map_box(const Twin *twin)
{
    const Box *box = &twin->original->box;
    Box mapped = *box;
    box_set_sides(&mapped, permute(twin, box_sides(box)));
    if (!twin->keeps_walls)
        mapped.origin =
            map_vector(twin, twin->transform.mirrored ? box_upper_corner(box) : box->origin, false);
    for (int axis = 0; axis < box->dimension; axis++) {
        mapped.periodic[axis] = box->periodic[(axis + twin->transform.axis_shift) % box->dimension];
        if (box_has_walls(&mapped, axis) && !twin->keeps_walls)
            mapped.origin.e[axis] += twin->transform.shift.e[axis];
        if (mapped.periodic[axis] && twin->transform.tiled)
            box_set_side(&mapped, axis, 2 * box_side(&mapped, axis));
    }
    return mapped;
}

// `x` is the original's position, unwrapped.
static Vec map_position(const Twin *twin, size_t k, Vec x, double elapsed)
{
    const int32_t copy = (int32_t)twin->copy[k];
    const Image tile = {{copy & 1, copy >> 1 & 1, copy >> 2 & 1}};
    x = vec_add(x, box_shift(&twin->original->box, tile, twin->original->start + elapsed).dx);
    return box_wrap(&twin->setup.box, vec_step(map_vector(twin, x, true), elapsed, twin->transform.drift),
                    NULL);
}

static size_t list_sources(Twin *twin)
{
    const Box *box = &twin->original->box;
    const size_t count = twin->original->particles.count;
    const size_t tiled_axes = twin->transform.tiled
                                  ? (size_t)(box->periodic[0] | box->periodic[1] << 1 | box->periodic[2] << 2)
                                  : 0;
    size_t total = 0;
    for (size_t copy = 0; copy < 8; copy++) {
        for (size_t i = 0; i < count && (copy & ~tiled_axes) == 0; i++) {
            twin->source[total] = i;
            twin->copy[total++] = copy;
        }
    }
    // Sattolo's shuffle, which leaves no particle in its place.
    Random random = {.seed = 1};
    for (size_t k = total; k > 1 && twin->transform.relabeled; k--) {
        const size_t other = (size_t)(random_bits(&random) % (k - 1)), kept = twin->source[k - 1];
        twin->source[k - 1] = twin->source[other];
        twin->source[other] = kept;
    }
    return total;
}

// Which copy of the box holds the image of particle j that is nearest to particle i, as bits by axis that
// flip those of i's copy.
static size_t copy_offset(const Case *original, size_t i, size_t j)
{
    const Vec *x = original->particles.x;
    const Image image = box_nearest_image(&original->box, vec_sub(x[i], x[j]));
    return (size_t)((image.periods[0] != 0) | (image.periods[1] != 0) << 1 | (image.periods[2] != 0) << 2);
}

// Each copy of the box has each constraint. One that crosses a seam reaches into the next copy. The copies of
// one constraint share no particle, so a sweep that takes them in a row keeps the original's order.
static Status map_constraints(Twin *twin, Error *error)
{
    const Case *original = twin->original;
    const size_t count = original->particles.count, total = twin->setup.particles.count;
    if (original->constraints.count == 0)
        return STATUS_OK;
    const size_t last_copy = twin->copy[total - 1];
    uint32_t *index = POOL_NEW(&twin->pool, uint32_t, (last_copy + 1) * count); // by copy and source
    if (!index)
        return OUT_OF_MEMORY(error);
    for (size_t k = 0; k < total; k++)
        index[twin->copy[k] * count + twin->source[k]] = (uint32_t)k;
    twin->setup.constraints.count = 0;
    for (size_t k = 0; k < original->constraints.count; k++) {
        const Constraint *source = &original->constraints.items[k];
        for (size_t start = 0; start < total; start += count) {
            Constraint mapped = *source;
            size_t copy[MAX_CONSTRAINT_PARTICLES] = {twin->copy[start]};
            for (int m = 0; m < source->size; m++) {
                const int anchor = m > 0 ? constraint_anchor(source, m) : 0;
                copy[m] = copy[anchor] ^
                          (last_copy & copy_offset(original, source->particle[anchor], source->particle[m]));
                mapped.particle[m] = index[copy[m] * count + source->particle[m]];
            }
            TRY(constraints_append(&twin->setup.constraints, mapped, error));
        }
    }
    if (twin->transform.law == LAW_MIRROR)
        constraints_mirror(&twin->setup.constraints);
    return STATUS_OK;
}

Status twin_create(Twin *twin, const Case *original, const Traits *traits, const Transform *transform,
                   Error *error)
{
    *twin = (Twin){.original = original, .transform = *transform, .keeps_walls = traits->keeps_setting};
    const size_t room = original->particles.count * (transform->tiled ? 8 : 1);
    twin->source = POOL_NEW(&twin->pool, size_t, room);
    twin->copy = POOL_NEW(&twin->pool, size_t, room);
    if (twin->pool.failed)
        return OUT_OF_MEMORY(error);
    TRY(case_copy(&twin->setup, original, error));
    twin->setup.box = map_box(twin);
    parameters_map_vectors(original->model->parameters, twin->setup.parameters, map_vector, twin);
    Particles *particles = &twin->setup.particles;
    TRY(particles_resize(particles, list_sources(twin), error));
    for (size_t k = 0; k < particles->count; k++) {
        particles_assign(particles, k, &original->particles, twin->source[k]);
        particles->id[k] = transform->tiled ? (int64_t)k : original->particles.id[k];
        particles->x[k] = map_position(twin, k, particles->x[k], 0);
        particles->v[k] = map_vector(twin, particles->v[k], false);
        particles->force[k] = map_vector(twin, particles->force[k], false);
        Vec *drifting = traits->first_order ? &particles->force[k] : &particles->v[k];
        *drifting = vec_add(*drifting, transform->drift);
    }
    return map_constraints(twin, error);
}

void twin_free(Twin *twin)
{
    case_free(&twin->setup);
    pool_free(&twin->pool);
}

// A constraint acts through the nearest image. If it is stretched to half the box, it takes another image,
// but its copies in the doubled box do not. It may start a step at up to this share of the box, with what
// the outer forces add in that step.
#define SAFE_SPAN 0.4

static bool may_change_image(const Case *now, const Traits *traits, const Constraint *constraint)
{
    const Vec *x = now->particles.x, *v = now->particles.v;
    for (int m = 1; m < constraint->size; m++) {
        const size_t i = constraint->particle[constraint_anchor(constraint, m)], j = constraint->particle[m];
        const Vec r = box_separation(&now->box, x[i], x[j]);
        const Vec f_i = now->model->outer_force(now, i, x[i]), f_j = now->model->outer_force(now, j, x[j]);
        const double force = vec_norm(f_i) + vec_norm(f_j);
        const double speed = traits->first_order ? force : vec_norm(vec_sub(v[i], v[j])) + now->step * force;
        for (int axis = 0; axis < 3; axis++)
            if (now->box.periodic[axis] &&
                fabs(r.e[axis]) + now->step * speed > SAFE_SPAN * box_width(&now->box, axis))
                return true;
    }
    return false;
}

long steps_that_tile(const Case *setup, const Traits *traits, const Trajectory *run)
{
    for (long step = 0; step < setup->steps; step++) {
        const Case now = case_from_frame(setup, &run->frames[step], 1);
        for (size_t k = 0; k < setup->constraints.count; k++)
            if (may_change_image(&now, traits, &setup->constraints.items[k]))
                return step;
    }
    return setup->steps;
}

Status twin_predict(const Twin *twin, const Trajectory *original, Trajectory *predicted, Error *error)
{
    const Case *setup = twin->original;
    Pool pool = {0};
    const size_t count = twin->setup.particles.count;
    Image *images = POOL_NEW(&pool, Image, setup->particles.count);
    Frame mapped = {.count = count, .x = POOL_NEW(&pool, Vec, count), .v = POOL_NEW(&pool, Vec, count)};
    mapped.columns = setup->particles.columns ? POOL_NEW(&pool, Columns, count) : NULL;
    Status status = pool.failed ? OUT_OF_MEMORY(error) : STATUS_OK;
    for (size_t step = 0; step < original->count && status == STATUS_OK; step++) {
        const Frame *frame = &original->frames[step];
        if (step > 0 && twin->transform.tiled)
            seam_follow_images(setup, frame - 1, frame, images);
        mapped.step = frame->step;
        mapped.time = frame->time;
        for (size_t k = 0; k < count; k++) {
            const size_t i = twin->source[k];
            const int32_t *periods = images[i].periods;
            const Image odd = {{periods[0] % 2, periods[1] % 2, periods[2] % 2}};
            const Vec x = vec_add(frame->x[i], box_shift(&setup->box, odd, frame->time).dx);
            mapped.x[k] = map_position(twin, k, x, (double)frame->step * setup->step);
            mapped.v[k] = vec_add(map_vector(twin, frame->v[i], false), twin->transform.drift);
            if (mapped.columns)
                mapped.columns[k] = frame->columns[i];
        }
        status = trajectory_append(predicted, &mapped, error);
    }
    pool_free(&pool);
    return status;
}
