#include "core/random.h"
#include "study/replay/changes.h"

// In ranges: far above rounding, and far below any overlap that matters.
#define SHAKE 0x1p-12

#define FAR_APART 24 // in ranges

enum { SHAKES = 8 };

Vec flight_of(const Case *setup, const Traits *traits, size_t i)
{
    const Vec force = setup->model->outer_force(setup, i, setup->particles.x[i]);
    return setup->particles.fixed[i] ? vec(0, 0, 0)
           : traits->first_order     ? force
                                     : vec_step(setup->particles.v[i], setup->step, force);
}

double longest_travel_in_a_step(const Case *setup)
{
    const Traits traits = setup->model->traits(setup);
    double longest = 0;
    for (size_t i = 0; i < setup->particles.count; i++)
        longest = fmax(longest, setup->step * vec_norm(flight_of(setup, &traits, i)));
    return longest;
}

static double largest_of(const double *values, size_t count)
{
    double largest = 0;
    for (size_t i = 0; i < count; i++)
        largest = fmax(largest, values[i]);
    return largest;
}

double spread_of(const double *values, size_t count)
{
    double least = (double)INFINITY;
    for (size_t i = 0; i < count; i++)
        least = fmin(least, values[i]);
    return largest_of(values, count) / least;
}

bool shake_ties(Candidate *c, Choice choice)
{
    Particles *p = &c->setup.particles;
    Random random = {.seed = (uint64_t)choice.variant};
    const double size = fmax(SHAKE * c->reach, 0x1p-20 * distance_from_origin(&c->setup));
    for (size_t i = 0; i < p->count; i++)
        p->x[i] = vec_step(p->x[i], size, random_in_cube(&random, c->setup.box.dimension));
    return choice.variant < SHAKES;
}

bool unfix(Candidate *c, Choice choice)
{
    const bool had_fixed = case_has_fixed(&c->setup);
    Particles *p = &c->setup.particles;
    // In one variant they stay at rest, so that the others still meet them.
    for (size_t i = 0; i < p->count; i++) {
        if (p->fixed[i] && choice.variant == 0)
            p->v[i] = p->force[i] = vec(0, 0, 0);
        p->fixed[i] = false;
    }
    return had_fixed && choice.variant < 2;
}

bool number_by_rank(Candidate *c, Choice choice)
{
    Particles *p = &c->setup.particles;
    const bool has_gaps = p->id[p->count - 1] != (int64_t)p->count - 1;
    for (size_t i = 0; i < p->count; i++)
        p->id[i] =
            (int64_t)i + (int64_t)floor(pow((double)(p->id[i] - (int64_t)i) + 1, 1 - choice.share) - 1);
    return has_gaps && choice.variant == 0;
}

// Their mean keeps a pair's contact. A chain of three may need the largest.
bool equal_radii(Candidate *c, Choice choice)
{
    Particles *p = &c->setup.particles;
    if (!c->setup.model->traits(&c->setup).hard_spheres || !(spread_of(p->radius, p->count) > 1))
        return false;
    const double largest = largest_of(p->radius, p->count),
                 mean = (largest + largest / spread_of(p->radius, p->count)) / 2;
    for (size_t i = 0; i < p->count; i++)
        p->radius[i] =
            choice.share * (choice.variant == 0 ? mean : largest) + (1 - choice.share) * p->radius[i];
    return choice.variant < 2;
}

bool equal_masses(Candidate *c, Choice choice)
{
    Particles *p = &c->setup.particles;
    const double largest = largest_of(p->mass, p->count), spread = spread_of(p->mass, p->count);
    const double common = choice.variant == 0 ? largest : largest / spread;
    for (size_t i = 0; i < p->count; i++)
        p->mass[i] = common * pow(p->mass[i] / common, 1 - choice.share);
    return spread > 1 && choice.variant < 2;
}

// Each variant flies a short part of the same path, so that one of them meets any face that the path meets.
bool slow_down(Candidate *c, Choice choice)
{
    const double travel = longest_travel_in_a_step(&c->setup) / c->reach;
    const int parts = (int)fmin(256, ceil(6 * travel));
    if (travel <= 0.75 || c->setup.steps > 1 || choice.variant > parts)
        return false;
    const Traits traits = c->setup.model->traits(&c->setup);
    const double factor = pow(0.375 / travel, choice.share), later = 1 - (double)choice.variant / parts;
    Particles *p = &c->setup.particles;
    for (size_t i = 0; i < p->count; i++) {
        const Vec lost = vec_scale(1 - factor, flight_of(&c->setup, &traits, i));
        Vec *driver = traits.first_order ? &p->force[i] : &p->v[i];
        *driver = vec_sub(*driver, lost);
        p->x[i] = vec_step(p->x[i], later * c->setup.step, lost);
    }
    c->fade = 1 / factor;
    return true;
}

// One or two particles at rest, far from the rest, take the first ranks.
bool add_particles_before(Candidate *c, Choice choice)
{
    Particles *p = &c->setup.particles;
    const Box *box = &c->setup.box;
    const size_t count = p->count, added = (size_t)choice.variant + 1;
    Error ignored;
    if (added > 2 || c->setup.constraints.count > 0 ||
        particles_resize(p, count + added, &ignored) != STATUS_OK)
        return false;
    for (size_t i = count; i-- > 0;) {
        particles_assign(p, i + added, p, i);
        p->id[i + added] += (int64_t)added;
    }
    for (size_t i = 0; i < added; i++) {
        particles_assign(p, i, p, added);
        p->id[i] = (int64_t)i;
        p->v[i] = p->force[i] = vec(0, 0, 0);
        const double side = box->bounded ? box_side(box, (int)i) : 8 * c->reach;
        p->x[i].e[i] += p->x[i].e[i] < box_center(box).e[i] ? side / 2 : -side / 2;
    }
    return true;
}

double longest_distance(const Case *setup)
{
    double longest = 0;
    for (size_t i = 0; i < setup->particles.count; i++)
        for (size_t j = 0; j < i; j++)
            longest = fmax(longest, box_distance(&setup->box, setup->particles.x[i], setup->particles.x[j]));
    return longest;
}

// Moves all that are far from the first particle toward it, together.
bool gather(Candidate *c, Choice choice)
{
    Vec *x = c->setup.particles.x, shift = vec(0, 0, 0);
    for (size_t i = 1; i < c->setup.particles.count; i++) {
        const Vec r = box_separation(&c->setup.box, x[i], x[0]);
        const double ranges = vec_norm(r) / c->reach;
        if (ranges > FAR_APART && vec_is_zero(shift))
            shift = vec_scale(pow((8 + variant_fraction(choice.variant)) / ranges, choice.share) - 1, r);
        if (ranges > FAR_APART)
            x[i] = vec_add(x[i], shift);
    }
    return !vec_is_zero(shift) && choice.variant < PLACE_VARIANTS;
}

static double pair_distance(const Candidate *c)
{
    const Particles *p = &c->setup.particles;
    return p->count == 2 ? box_distance(&c->setup.box, p->x[0], p->x[1]) : 0;
}

// The variants slide the pair along the axis, over one range.
static bool lay_pair(Candidate *c, Choice choice, double distance)
{
    Vec *x = c->setup.particles.x;
    x[0].e[0] += c->reach * (variant_fraction(choice.variant) - 0.5);
    x[1] = vec_step(x[0], distance, vec(1, 0, 0));
    return choice.variant < PLACE_VARIANTS;
}

bool lay_pair_along_axis(Candidate *c, Choice choice)
{
    return pair_distance(c) > 0.5 * c->reach && lay_pair(c, choice, pair_distance(c));
}

bool bring_pair_near(Candidate *c, Choice choice)
{
    return pair_distance(c) > 0.5 * c->reach && lay_pair(c, choice, 0.25 * c->reach);
}

// The power of two that takes `value` this share of the way to `usual`. 1 if it is within `slack` powers.
static double factor_toward(double value, double usual, int slack, double share)
{
    const double powers = round(log2(usual / value));
    return fabs(powers) > slack ? exp2(round(share * powers)) : 1;
}

static bool change_units(Candidate *c, Choice choice, Units units)
{
    c->reach *= units.length;
    return choice.variant == 0 && units.length * units.time * units.mass != 1 &&
           case_rescale(&c->setup, units);
}

bool usual_length(Candidate *c, Choice choice)
{
    return change_units(c, choice, (Units){factor_toward(c->reach, 1, 2, choice.share), 1, 1});
}

bool usual_step(Candidate *c, Choice choice)
{
    return change_units(c, choice, (Units){1, factor_toward(c->setup.step, 0x1p-5, 3, choice.share), 1});
}

bool usual_mass(Candidate *c, Choice choice)
{
    const Particles *p = &c->setup.particles;
    const double middle = largest_of(p->mass, p->count) / sqrt(spread_of(p->mass, p->count));
    return change_units(c, choice, (Units){1, 1, factor_toward(middle, 1, 3, choice.share)});
}
