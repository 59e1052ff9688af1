#include "checks/laws/twins/transform.h"

#include "core/random.h"
#include "models/obstacles.h"
#include "util/threads.h"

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

// Axis by axis, -1 where it is mirrored and else 1.
static Vec signs_of(const Transform *transform)
{
    Vec signs;
    for (int axis = 0; axis < 3; axis++)
        signs.e[axis] = transform->mirrored && !(transform->spared >> axis & 1) ? -1 : 1;
    return signs;
}

// As bits.
static unsigned tiled_axes(const Twin *twin)
{
    const bool *periodic = twin->original->box.periodic;
    const unsigned seams = (unsigned)(periodic[0] | periodic[1] << 1 | periodic[2] << 2);
    return twin->transform.tiled ? seams & ~twin->transform.spared : 0;
}

static Image tile_of(size_t copy)
{
    return (Image){{(int32_t)(copy & 1), (int32_t)(copy >> 1 & 1), (int32_t)(copy >> 2 & 1)}};
}

static Vec turn(const Transform *transform, Vec start, Vec a)
{
    for (int axis = 0; axis < 3; axis++)
        start = vec_step(start, a.e[axis], transform->turn[axis]);
    return start;
}

static Vec map_vector(const void *context, Vec a, bool is_point)
{
    const Twin *twin = context;
    const Transform *t = &twin->transform;
    if (t->turned)
        return is_point ? turn(t, t->pivot, box_separation(&twin->original->box, a, t->pivot))
                        : turn(t, vec(0, 0, 0), a);
    a = permute(twin, a);
    for (int axis = 0; axis < 3; axis++)
        a.e[axis] *= signs_of(t).e[axis];
    return is_point ? vec_add(a, t->shift) : a;
}

// A shift moves the particles over the seams, but takes the walls along. Only an upright box can be permuted.
static Box map_box(const Twin *twin)
{
    const Box *box = &twin->original->box;
    const Transform *t = &twin->transform;
    const Vec signs = signs_of(t), tilt = vec_add(box_tilt(box), t->tilt);
    const double *sign = signs.e;
    Box mapped = *box;
    if (!twin->keeps_walls)
        mapped.origin = map_vector(twin, box_point(box, vec(sign[0] < 0, sign[1] < 0, sign[2] < 0)), false);
    Vec copies;
    for (int axis = 0; axis < 3; axis++)
        copies.e[axis] = 1 + (tiled_axes(twin) >> axis & 1);
    for (int axis = 0; axis < box->dimension; axis++) {
        const int source = (axis + t->axis_shift) % box->dimension;
        box_set_side(&mapped, axis, copies.e[source] * box_side(box, source));
        mapped.periodic[axis] = box->periodic[source];
        mapped.open[axis] = box->open[source];
        if (box_has_walls(&mapped, axis) && !twin->keeps_walls)
            mapped.origin.e[axis] += t->shift.e[axis];
    }
    if (!vec_is_zero(tilt) || box_is_tilted(box))
        box_set_tilt(&mapped, vec(sign[0] * sign[1] * copies.e[1] * tilt.e[0],
                                  sign[0] * sign[2] * copies.e[2] * tilt.e[1],
                                  sign[1] * sign[2] * copies.e[2] * tilt.e[2]));
    if (box->shear != 0)
        mapped.shear *= sign[0] * sign[1];
    return mapped;
}

// Turns the original's state at this step, unwrapped, into that of the twin's particle k.
static void map_state(const Twin *twin, size_t k, long step, Vec *x, Vec *v)
{
    const Transform *t = &twin->transform;
    const Box box = box_at(&twin->original->box, case_time(twin->original, step)),
              mapped = box_at(&twin->setup.box, case_time(&twin->setup, step));
    const ImageShift tile = box_shift(&box, tile_of(twin->copy[k]), box.time);
    *x = vec_add(*x, tile.dx);
    *v = vec_add(*v, tile.dv);
    if (t->turned) // the image that is nearest to the pivot
        *v = vec_sub(*v, box_image_velocity(&box, *x, t->pivot));
    *x = t->turned ? turn(t, t->pivot, box_separation(&box, *x, t->pivot)) : map_vector(twin, *x, true);
    *x = vec_step(*x, (double)step * twin->setup.step, t->drift);
    *v = vec_add(map_vector(twin, *v, false), twin->is_first_order && step == 0 ? vec(0, 0, 0) : t->drift);
    box_wrap_particle(&mapped, x, v, NULL);
}

// The copies of one sphere follow each other, so that the order of the spheres stays.
static void tile_spheres(const Twin *twin, Obstacles *obstacles)
{
    const Obstacles *original = obstacles_in(twin->original);
    obstacles->sphere_count = 0;
    for (size_t k = 0; k < original->sphere_count; k++) {
        for (size_t copy = 0; copy < 8 && obstacles->sphere_count < MAX_OBSTACLES; copy++) {
            Sphere sphere = original->spheres[k];
            sphere.center = vec_add(sphere.center, box_shift(&twin->original->box, tile_of(copy), 0).dx);
            if ((copy & ~tiled_axes(twin)) == 0)
                obstacles->spheres[obstacles->sphere_count++] = sphere;
        }
    }
}

static Status map_parameters(Twin *twin, Error *error)
{
    Obstacles *obstacles = obstacles_in(&twin->setup);
    if (obstacles && twin->transform.tiled)
        tile_spheres(twin, obstacles);
    parameters_map_vectors(twin->setup.model->parameters, twin->setup.parameters, map_vector, twin);
    return obstacles && obstacles->moving_wall_count > 0 && !vec_is_zero(twin->transform.drift)
               ? walls_add_drift(&twin->setup, twin->transform.drift, error)
               : STATUS_OK;
}

static size_t list_sources(Twin *twin)
{
    const size_t count = twin->original->particles.count;
    size_t total = 0;
    for (size_t copy = 0; copy < 8; copy++) {
        for (size_t i = 0; i < count && (copy & ~tiled_axes(twin)) == 0; i++) {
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
    return (size_t)((image.periods[0] & 1) | (image.periods[1] & 1) << 1 | (image.periods[2] & 1) << 2);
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

static void map_particle(Twin *twin, size_t k, Vec push)
{
    Particles *particles = &twin->setup.particles;
    const Particles *original = &twin->original->particles;
    particles_assign(particles, k, original, twin->source[k]);
    particles->id[k] = twin->transform.tiled ? (int64_t)k : original->id[k];
    map_state(twin, k, 0, &particles->x[k], &particles->v[k]);
    particles->force[k] = vec_add(map_vector(twin, particles->force[k], false), push);
}

static bool is_fixed_on_moving_image(const Twin *twin, size_t k)
{
    const Particles *particles = &twin->setup.particles;
    return particles->fixed[k] &&
           !vec_is_zero(box_image_velocity(
               &twin->setup.box, map_vector(twin, twin->original->particles.x[twin->source[k]], true),
               particles->x[k]));
}

Status twin_create(Twin *twin, const Case *original, const Traits *traits, const Transform *transform,
                   Error *error)
{
    *twin = (Twin){.original = original,
                   .transform = *transform,
                   .keeps_walls = traits->keeps_setting,
                   .is_first_order = traits->first_order};
    const size_t room = original->particles.count * (transform->tiled ? 8 : 1);
    twin->source = POOL_NEW(&twin->pool, size_t, room);
    twin->copy = POOL_NEW(&twin->pool, size_t, room);
    if (twin->pool.failed)
        return OUT_OF_MEMORY(error);
    TRY(case_copy(&twin->setup, original, error));
    twin->setup.box = map_box(twin);
    case_set_start(&twin->setup, original->start + transform->delay);
    TRY(map_parameters(twin, error));
    // Without inertia a drift is a force, of which the flow in a sheared twin may supply a part already.
    const Vec flow = box_flow(&twin->setup.box, map_vector(twin, box_center(&original->box), true)),
              push = traits->first_order ? vec_sub(transform->drift, flow) : vec(0, 0, 0);
    Particles *particles = &twin->setup.particles;
    TRY(particles_resize(particles, list_sources(twin), error));
    FOR_EACH_PARTICLE(k, particles->count, map_particle(twin, k, push));
    size_t stuck;
    FIND_PARTICLE(stuck, k, particles->count, is_fixed_on_moving_image(twin, k));
    if (stuck < particles->count)
        return FAIL(error, STATUS_UNSUPPORTED,
                    "a fixed particle lies on the sliding seam, and its %s image would move",
                    transform->name);
    return map_constraints(twin, error);
}

void twin_free(Twin *twin)
{
    case_free(&twin->setup);
    pool_free(&twin->pool);
}

static void predict_particle(const Twin *twin, const Frame *frame, const Image *images, size_t k,
                             Frame *mapped)
{
    const size_t i = twin->source[k];
    const int32_t *periods = images[i].periods;
    const Image odd = {{periods[0] % 2, periods[1] % 2, periods[2] % 2}};
    const ImageShift shift = box_shift(&twin->original->box, odd, frame->time);
    mapped->x[k] = vec_add(frame->x[i], shift.dx);
    mapped->v[k] = vec_add(frame->v[i], shift.dv);
    map_state(twin, k, frame->step, &mapped->x[k], &mapped->v[k]);
    if (mapped->columns)
        mapped->columns[k] = frame->columns[i];
}

Status twin_predict(const Twin *twin, const Trajectory *original, Trajectory *predicted, Error *error)
{
    const Case *setup = twin->original;
    Pool pool = {0};
    const size_t count = twin->setup.particles.count;
    Image *images = POOL_NEW(&pool, Image, setup->particles.count);
    Frame mapped = {.count = count, .x = POOL_NEW(&pool, Vec, count), .v = POOL_NEW(&pool, Vec, count)};
    mapped.columns = case_first_frame(setup).columns ? POOL_NEW(&pool, Columns, count) : NULL;
    Status status = pool.failed ? OUT_OF_MEMORY(error) : STATUS_OK;
    for (size_t step = 0; step < original->count && status == STATUS_OK; step++) {
        const Frame *frame = &original->frames[step];
        if (step > 0 && twin->transform.tiled)
            seam_follow_images(setup, frame - 1, frame, images);
        mapped.step = frame->step;
        mapped.time = case_time(&twin->setup, frame->step);
        FOR_EACH_PARTICLE(k, count, predict_particle(twin, frame, images, k, &mapped));
        status = trajectory_append(predicted, &mapped, error);
    }
    pool_free(&pool);
    return status;
}
