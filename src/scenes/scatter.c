// Particles on a jittered lattice, in cubic groups at random places, with their ids in a random order.
#include "core/random.h"
#include "scenes/scene.h"

typedef struct {
    long count, seed, group, id_stride;
    bool corner;
    double spacing, jitter, margin, grid, speed, drive, radius, radius_ratio, mass, mass_ratio, large, fixed;
    Vec drift, size, origin;
} Options;

#define ROW(member, kind) PARAMETER(Options, member, kind)
static const Parameter OPTIONS[] = {
    {ROW(count, INTEGER), "47", "the number of particles", POSITIVE},
    {ROW(seed, INTEGER), "1", "picks all that is random", NOT_NEGATIVE},
    {ROW(spacing, NUMBER), "1", "the least distance between sites", POSITIVE},
    {ROW(jitter, NUMBER), "0.4", "each coordinate moves by up to this many spacings", NOT_NEGATIVE},
    {ROW(margin, NUMBER), "0", "the lattice ends this far from a wall", NOT_NEGATIVE},
    {ROW(group, INTEGER), NULL, "the sites along an edge of a group (one group fills the box if unset)",
     POSITIVE},
    {ROW(corner, FLAG), "true", "the first group lies across the seams, and not just within the origin"},
    {ROW(grid, NUMBER), NULL,
     "rounds places to multiples of this, and velocities and forces to halves of the largest", POSITIVE},
    {ROW(speed, NUMBER), "0", "the largest random speed; the smallest is half of it", NOT_NEGATIVE},
    {ROW(drive, NUMBER), "0", "the same for each particle's own force", NOT_NEGATIVE},
    {ROW(drift, VECTOR), "0", "added to every velocity, or to every force if `speed` is 0"},
    {ROW(large, NUMBER), "0", "the share of particles that are large; the first one placed always is",
     FROM_0_TO_1},
    {ROW(radius, NUMBER), NULL, "of a large particle (the model's for all if unset)", POSITIVE},
    {ROW(radius_ratio, NUMBER), "1",
     "the other radii are smaller by this factor, or by as little as half of it", POSITIVE},
    {ROW(mass, NUMBER), "1", "of a large particle", POSITIVE},
    {ROW(mass_ratio, NUMBER), "1", "the same for the other masses", POSITIVE},
    {ROW(fixed, NUMBER), "0", "the share of particles that are fixed", FROM_0_TO_1},
    {ROW(id_stride, INTEGER), "1", "ids are this far apart on average", POSITIVE},
    {ROW(size, VECTOR), NULL, "of the region to fill in free space", POSITIVE},
    {ROW(origin, VECTOR), "0", "the lower corner of that region"},
    {0},
};

// So that the number of all sites fits an integer.
#define MOST_SITES_ALONG 0x1p20

// The lattice is cut into blocks, and each group takes one.
typedef struct {
    Vec first, pitch;
    uint64_t along[3], edge[3], blocks[3], block_count, block_size;
} Lattice;

static Lattice lattice_of(const Options *o, const Box *box)
{
    Lattice lattice = {
        .along = {1, 1, 1}, .edge = {1, 1, 1}, .blocks = {1, 1, 1}, .block_count = 1, .block_size = 1};
    for (int axis = 0; axis < 3 && axis < box->dimension; axis++) {
        const double margin = box_has_walls(box, axis) ? fmin(o->margin, box_side(box, axis) / 2) : 0;
        const double side = box->bounded ? box_side(box, axis) - 2 * margin : o->size.e[axis];
        const double along = fmax(1, fmin(floor(side / o->spacing), MOST_SITES_ALONG));
        const double edge = o->group > 0 ? fmin((double)o->group, along) : along;
        lattice.pitch.e[axis] = side / along;
        lattice.first.e[axis] =
            (box->bounded ? box->origin : o->origin).e[axis] + margin +
            lattice.pitch.e[axis] * (o->corner && box->periodic[axis] ? 0.5 - floor(edge / 2) : 0.5);
        lattice.along[axis] = (uint64_t)along;
        lattice.edge[axis] = (uint64_t)edge;
        lattice.blocks[axis] = (uint64_t)(along / edge);
        lattice.block_count *= lattice.blocks[axis];
        lattice.block_size *= lattice.edge[axis];
    }
    return lattice;
}

// The first and the last block, which lie in opposite corners, and one from each equal share of the rest.
static uint64_t block_of(const Lattice *lattice, uint64_t group, uint64_t groups, Random *random)
{
    if (group == 0 || group + 1 == groups)
        return group == 0 ? 0 : lattice->block_count - 1;
    const uint64_t share = (lattice->block_count - 2) / (groups - 2);
    return 1 + (group - 1) * share + random_bits(random) % share;
}

static Vec site_of(const Lattice *lattice, uint64_t block, uint64_t site)
{
    Vec x = lattice->first;
    for (int axis = 0; axis < 3; axis++) {
        const uint64_t blocks = lattice->blocks[axis], edge = lattice->edge[axis];
        uint64_t start = 0;
        if (blocks > 1) {
            start = block % blocks * (lattice->along[axis] - edge) / (blocks - 1);
            block /= blocks;
        }
        x.e[axis] += (double)(start + site % edge) * lattice->pitch.e[axis];
        site /= edge;
    }
    return x;
}

static double rounded(double value, double unit)
{
    return unit > 0 ? unit * round(value / unit) : value;
}

static Vec random_vector(const Options *o, double largest, int dimension, Random *random)
{
    if (largest == 0)
        return vec(0, 0, 0);
    const double size = largest * random_between(random, 0.5, 1);
    Vec a = vec_scale(size, random_direction(random, dimension));
    for (int axis = 0; axis < dimension && o->grid > 0; axis++)
        a.e[axis] = rounded(a.e[axis], largest / 2);
    return a;
}

static double smaller(const Options *o, double largest, double ratio, Random *random)
{
    return largest / ratio * (o->grid > 0 ? 1 : random_between(random, 1, fmin(ratio, 2)));
}

static void place(const Options *o, SceneRequest *request, const Lattice *lattice, Vec x, size_t i,
                  Random *random)
{
    const Box *box = request->box;
    Particles *p = request->particles;
    x = scene_lean(box, lattice->pitch, x);
    const Vec noise = random_in_cube(random, box->dimension);
    for (int axis = 0; axis < box->dimension; axis++)
        x.e[axis] = rounded(x.e[axis] + o->jitter * lattice->pitch.e[axis] * noise.e[axis], o->grid);
    p->x[i] = box_clamp(box, x, 0);
    p->v[i] = random_vector(o, o->speed, box->dimension, random);
    p->force[i] = random_vector(o, o->drive, box->dimension, random);
    Vec *moving = o->speed > 0 ? &p->v[i] : &p->force[i];
    *moving = vec_add(*moving, o->drift);
    const bool is_large = random_between(random, 0, 1) < o->large || i == 0;
    p->radius[i] = is_large ? o->radius : smaller(o, o->radius, o->radius_ratio, random);
    p->mass[i] = is_large ? o->mass : smaller(o, o->mass, o->mass_ratio, random);
    p->fixed[i] = random_between(random, 0, 1) < o->fixed;
}

// The particles have one spare place at their end.
static void shuffle(Particles *p, size_t count, uint64_t id_stride, Random *random)
{
    for (size_t i = 1; i < count; i++) {
        const size_t j = random_bits(random) % (i + 1);
        particles_assign(p, count, p, i);
        particles_assign(p, i, p, j);
        particles_assign(p, j, p, count);
    }
    for (size_t i = 0; i < count; i++)
        p->id[i] = (int64_t)(i * id_stride + random_bits(random) % id_stride);
    p->count = count;
}

static Status build(const void *options, SceneRequest *request, Error *error)
{
    const Options *o = options;
    if (!request->box->bounded && isnan(o->size.e[0]))
        return FAIL(error, STATUS_BAD_INPUT, "this scene needs a box, or in free space a 'size'");
    if ((double)o->id_stride * (double)o->count > 0x1p53)
        return FAIL(error, STATUS_BAD_INPUT, "'id_stride' takes the ids beyond 2^53");
    const Lattice lattice = lattice_of(o, request->box);
    const uint64_t count = (uint64_t)o->count, groups = (count - 1) / lattice.block_size + 1;
    if (groups > lattice.block_count)
        return FAIL(error, STATUS_BAD_INPUT,
                    "there is room for %.0f particles at this spacing, and not for %ld",
                    (double)(lattice.block_count * lattice.block_size), o->count);
    if ((double)lattice.block_size > MAX_PARTICLES)
        return FAIL(error, STATUS_BAD_INPUT,
                    "a group has too many sites; give a larger 'spacing' or a smaller 'group'");
    TRY(scene_resize(request, (double)count + 1, error));
    Random random = {.seed = (uint64_t)o->seed};
    uint64_t placed = 0, sites_left = groups * lattice.block_size;
    for (uint64_t group = 0; group < groups; group++) {
        const uint64_t block = block_of(&lattice, group, groups, &random);
        for (uint64_t site = 0; site < lattice.block_size && sites_left > 0; site++)
            if (random_bits(&random) % sites_left-- < count - placed)
                place(o, request, &lattice, site_of(&lattice, block, site), placed++, &random);
    }
    shuffle(request->particles, count, (uint64_t)o->id_stride, &random);
    request->spacing = o->spacing;
    return STATUS_OK;
}

const Scene scatter_scene = {"scatter",
                             "unequal particles that fill the box or lie in groups, as in generated cases",
                             OPTIONS, sizeof(Options), .build = build};
