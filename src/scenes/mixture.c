#include "core/random.h"
#include "scenes/scene.h"
#include "util/number.h"
#include "util/pool.h"

typedef struct {
    long count, large, seed;
    double radius, spacing, jitter, ratio, falloff, drive;
    Vec center;
} Options;

#define ROW(member, kind) PARAMETER(Options, member, kind)
static const Parameter OPTIONS[] = {
    {ROW(count, INTEGER), "1000", "about how many small particles there are", POSITIVE},
    {ROW(radius, NUMBER), "0.475", "that of a small particle, whose mass is 1; masses follow the volumes",
     POSITIVE},
    {ROW(spacing, NUMBER), "1", "of their lattice", POSITIVE},
    {ROW(jitter, NUMBER), "0", "each coordinate moves by up to this many spacings", NOT_NEGATIVE},
    {ROW(large, INTEGER), "1", "the number of large particles", POSITIVE},
    {ROW(ratio, NUMBER), "16", "the radius of the first, in small radii", POSITIVE},
    {ROW(falloff, NUMBER), "0", "the kth has k^-falloff of that radius, but no less than a small one",
     NOT_NEGATIVE},
    {ROW(center, VECTOR), "0", "of the first, and of the whole cluster"},
    {ROW(drive, NUMBER), "0",
     "the size of a small particle's own force, in a random direction; it falls as 1/radius"},
    {ROW(seed, INTEGER), "1", "picks the places, the jitter and the directions", NOT_NEGATIVE},
    {0},
};

// Each large particle is tested against all before it, at up to this many places.
enum { MOST_LARGE = 10000, TRIES = 1000 };

// Each row of sites is tested against each large particle.
#define MOST_ROW_TESTS 1e9

// Until the end, positions are relative to the center.
typedef struct {
    const Options *options;
    Particles *particles;
    int dimension;
    double extent; // the cluster's radius
    size_t count;  // so far
    Random random;
} Cluster;

static double large_radius(const Options *o, long k)
{
    return o->radius * fmax(1, o->ratio * pow((double)k + 1, -o->falloff));
}

// The cluster has room for the small particles, and for the large ones with the sites that they keep empty.
static double extent_of(const Options *o, int dimension)
{
    double volume = (double)o->count * pow(o->spacing, dimension) / unit_ball_volume(dimension);
    for (long k = 0; k < o->large; k++)
        volume += pow(large_radius(o, k) + o->radius, dimension);
    return pow(volume, 1.0 / dimension);
}

static void add(Cluster *c, Vec x, double radius)
{
    const double ratio = radius / c->options->radius;
    c->particles->x[c->count] = x;
    c->particles->radius[c->count] = radius;
    c->particles->mass[c->count] = pow(ratio, c->dimension);
    c->particles->force[c->count++] =
        vec_scale(c->options->drive / ratio, random_direction(&c->random, c->dimension));
}

static bool is_free(const Cluster *c, Vec x, double radius)
{
    for (size_t j = 0; j < c->count; j++) {
        const Vec r = vec_sub(x, c->particles->x[j]);
        const double touching = radius + c->particles->radius[j];
        if (vec_dot(r, r) < touching * touching)
            return false;
    }
    return true;
}

// Outside the first particle. If the small ones leave too thin a shell around that, it sticks out of the
// cluster.
static Vec random_place(Cluster *c, double radius)
{
    const double inner = c->particles->radius[0] + radius, outer = fmax(c->extent - radius, inner + radius);
    const double volume = random_between(&c->random, pow(inner, c->dimension), pow(outer, c->dimension));
    return vec_scale(pow(volume, 1.0 / c->dimension), random_direction(&c->random, c->dimension));
}

static Status require_room(const Box *box, double extent, Error *error)
{
    return extent <= box_longest_range(box)
               ? STATUS_OK
               : FAIL(error, STATUS_BAD_INPUT, "the cluster is %g wide, and would meet its own image",
                      2 * extent);
}

static Status place_large(Cluster *c, const Box *box, Error *error)
{
    for (long k = 0; k < c->options->large; k++) {
        const double radius = large_radius(c->options, k);
        Vec x = vec(0, 0, 0);
        for (int tries = 0; !is_free(c, x, radius); tries++) {
            if (tries == TRIES)
                return FAIL(error, STATUS_BAD_INPUT, "only %ld large particles find room; raise 'count'", k);
            x = random_place(c, radius);
        }
        TRY(require_room(box, vec_norm(x) + radius, error));
        add(c, x, radius);
    }
    return STATUS_OK;
}

// Along x, where a large particle covers a row.
typedef struct {
    double from, to;
} Chord;

static Status fill_row(Cluster *c, SceneRequest *request, double y, double z, Chord *chords, Error *error)
{
    const Options *o = c->options;
    size_t chord_count = 0;
    for (long k = 0; k < o->large; k++) {
        const Vec x = c->particles->x[k];
        const double left =
            pow(c->particles->radius[k] + o->radius, 2) - pow(y - x.e[1], 2) - pow(z - x.e[2], 2);
        if (left > 0)
            chords[chord_count++] = (Chord){x.e[0] - sqrt(left), x.e[0] + sqrt(left)};
    }
    const long half = (long)(sqrt(fmax(0, c->extent * c->extent - y * y - z * z)) / o->spacing + 0.5);
    for (long site = -half; site < half; site++) {
        const double x = ((double)site + 0.5) * o->spacing;
        const Chord *cover = chords;
        while (cover < chords + chord_count && !(cover->from < x && x < cover->to))
            cover++;
        if (cover < chords + chord_count) {
            site = (long)fmax((double)site, ceil(cover->to / o->spacing - 1.5));
            continue;
        }
        if (c->count == c->particles->count)
            TRY(scene_resize(request, 1.25 * (double)c->count + 16, error));
        add(c, vec_step(vec(x, y, z), o->jitter * o->spacing, random_in_cube(&c->random, c->dimension)),
            o->radius);
    }
    return STATUS_OK;
}

static Status fill_rows(Cluster *c, SceneRequest *request, Chord *chords, Error *error)
{
    const double spacing = c->options->spacing;
    const long half = (long)ceil(c->extent / spacing);
    for (long layer = c->dimension == 3 ? -half : half - 1; layer < half; layer++)
        for (long row = -half; row < half; row++)
            TRY(fill_row(c, request, ((double)row + 0.5) * spacing,
                         c->dimension == 3 ? ((double)layer + 0.5) * spacing : 0, chords, error));
    return STATUS_OK;
}

static Status build(const void *options, SceneRequest *request, Error *error)
{
    const Options *o = options;
    const Box *box = request->box;
    if (o->large > MOST_LARGE)
        return FAIL(error, STATUS_BAD_INPUT, "a mixture has at most %d large particles", MOST_LARGE);
    Cluster c = {o, request->particles,         box->dimension, extent_of(o, box->dimension),
                 0, {.seed = (uint64_t)o->seed}};
    TRY(scene_resize(request, (double)o->count + (double)o->large, error));
    if (!(pow(2 * c.extent / o->spacing, box->dimension - 1) * ((double)o->large + 16) <= MOST_ROW_TESTS))
        return FAIL(error, STATUS_BAD_INPUT, "the cluster is %g spacings wide, which is too many",
                    2 * c.extent / o->spacing);
    TRY(require_room(box, c.extent, error));
    TRY(place_large(&c, box, error));
    Pool pool = {0};
    Chord *chords = POOL_NEW(&pool, Chord, (size_t)o->large);
    const Status status = chords ? fill_rows(&c, request, chords, error) : OUT_OF_MEMORY(error);
    pool_free(&pool);
    TRY(status);
    for (size_t i = 0; i < c.count; i++)
        c.particles->x[i] = vec_add(c.particles->x[i], o->center);
    return particles_resize(c.particles, c.count, error);
}

const Scene mixture_scene = {"mixture",
                             "large particles in a round cluster of small ones, which sit on a lattice",
                             OPTIONS, sizeof(Options), .build = build};
