// The obstacles line a round bowl. Its normals are less than 90 degrees apart and its solid spheres leave
// room between them, so that `containment` can be judged.
#include "study/generated/bowl.h"

#include "models/models.h"
#include "models/xpbd.h"
#include "study/generated/obstacles.h"
#include "study/generated/xpbd_variants.h"

#define HALF_ANGLE 0.75
#define GOLDEN_ANGLE 2.39996
#define PITCH 3.5 // in ranges, from one particle to the next

// The bowl opens toward +y.
static Vec direction_of(long k, long count, int dimension)
{
    const double share = ((double)k + 0.5) / (double)count, turn = GOLDEN_ANGLE * (double)k;
    const double tilt = HALF_ANGLE * (dimension == 2 ? 2 * share - 1 : sqrt(share));
    return dimension == 2 ? vec(sin(tilt), -cos(tilt), 0)
                          : vec(sin(tilt) * cos(turn), -cos(tilt), sin(tilt) * sin(turn));
}

// The laws hold with one hollow sphere, if it comes first.
static bool is_hollow(const GeneratedCase *generated, long k)
{
    return generated->recipe.pushed[PUSH_SPHERES] > 0 && (generated->layout.by_laws ? k == 0 : k % 4 == 0);
}

json_t *generated_bowl_place(const GeneratedCase *generated, Units units, Case *setup)
{
    const Layout *l = &generated->layout;
    const int dimension = generated->recipe.dimension;
    const double count = (double)l->count, speed = l->speed * units.length / units.time,
                 bowl = PITCH * (dimension == 2 ? count / 2 : sqrt(count) / 1.5) / HALF_ANGLE;
    const XpbdVariant *variant = xpbd_variant(&generated->recipe);
    const bool is_pbd = setup->model == &pbd_model, has_radii = variant ? variant->has_radii : is_pbd;
    Obstacles *all = obstacles_of(setup);
    Random random = generated->random;
    json_t *list = json_array();
    all->plane_count = all->sphere_count = 0;
    if (variant && l->by_laws)
        ((XpbdParameters *)setup->parameters)->friction = 0;
    for (long k = 0; k < l->count; k++) {
        const Vec out = direction_of(k, l->count, dimension);
        const double radius = has_radii * random_between(&random, 0.3, 0.5),
                     surface = bowl + is_hollow(generated, k) * PITCH,
                     place = surface - radius - 0.25 * l->speed * l->step,
                     size = is_hollow(generated, k) ? surface * random_between(&random, 1.5, 2)
                                                    : random_between(&random, 0.4, 0.7);
        if (generated->recipe.pushed[PUSH_PLANES] > 0)
            all->planes[all->plane_count++] =
                (Plane){vec_scale(surface * units.length, out), vec_scale(-size, out)};
        else
            all->spheres[all->sphere_count++] =
                (Sphere){vec_scale((surface + (is_hollow(generated, k) ? -size : size)) * units.length, out),
                         size * units.length, is_hollow(generated, k)};
        const Vec x = vec_scale(place * units.length, out),
                  v = vec_scale(speed, vec_step(out, 0.5, random_direction(&random, dimension)));
        json_t *particle = setup->model->uses.radius
                               ? json_pack("{s:f, s:f}", "radius", radius * units.length, "mass", units.mass)
                               : json_object();
        for (int axis = 0; axis < dimension; axis++) {
            const char name[] = {is_pbd ? 'f' : 'v', AXIS_NAMES[axis], 0};
            json_object_set_new(particle, name + 1, json_real(x.e[axis]));
            json_object_set_new(particle, name, json_real(v.e[axis]));
        }
        json_array_append_new(list, particle);
    }
    return json_pack("{s:o}", "list", list);
}
