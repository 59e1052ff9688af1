// Compact groups on a jittered lattice, placed where solvers go wrong.
#include "core/random.h"
#include "scenes/scene.h"
#include "util/pool.h"

#include <stdlib.h>

enum { PLACE_CENTER, PLACE_SEAMS, PLACE_WALLS, PLACE_APART };
static const char *const PLACES[] = {"center", "seams", "walls", "apart", NULL};

enum { MOST_GROUPS = 72 };

typedef struct {
    Vec center, heading;
} GivenGroup;

typedef struct {
    long count, seed;
    int place;
    double spacing, jitter, speed, lead, gap;
    Vec drift, gravity;
    GivenGroup groups[MOST_GROUPS];
    size_t group_count;
} Options;

static const Parameter GROUP_FIELDS[] = {
    {PARAMETER(GivenGroup, center, POINT), NULL, "its middle", .required = true},
    {PARAMETER(GivenGroup, heading, VECTOR), "0", "the direction of its throw, of length 1"},
    {0},
};

#define ROW(member, kind) PARAMETER(Options, member, kind)
static const Parameter OPTIONS[] = {
    {ROW(place, CHOICE), "center",
     "one group in the middle, or around the corner of all seams; one thrown at each wall and at two "
     "corners; or two thrown at each other",
     .choices = PLACES},
    {ROW(count, INTEGER), "64", "the number of particles", POSITIVE},
    {ROW(spacing, NUMBER), "1", "the least distance between sites, unless the box is too small for the count",
     POSITIVE},
    {ROW(jitter, NUMBER), "0.1", "each coordinate moves by up to this many spacings", NOT_NEGATIVE},
    {ROW(seed, INTEGER), "1", "picks the jitter and the velocities", NOT_NEGATIVE},
    {ROW(speed, NUMBER), "1", "the largest random speed, and that of a throw", NOT_NEGATIVE},
    {ROW(drift, VECTOR), "0", "added to every velocity"},
    {ROW(gravity, VECTOR), "0", "a throw is made fast enough to reach its wall against this"},
    {ROW(lead, NUMBER), NULL, "a particle on a seam crosses it within this time", POSITIVE},
    {ROW(gap, NUMBER), "0", "between two groups that are thrown at each other", NOT_NEGATIVE},
    {ROW(groups, LIST), NULL, "groups that take the place of those of `place`",
     .items = &(const ParameterItems){GROUP_FIELDS, sizeof(GivenGroup), MOST_GROUPS,
                                      offsetof(Options, group_count)}},
    {0},
};

// On a periodic axis, site 0 is on the seam. On a walled one, the outer sites are a pitch from the walls.
typedef struct {
    Vec first, pitch;
    long along[3];
    double margin; // that a site keeps from an obstacle
} Lattice;

typedef struct {
    long center[3];
    Vec heading; // of a throw; else 0
} Group;

typedef struct {
    long index[3];
    double distance; // from its group's center
    size_t group;
} Site;

static Lattice lattice_of(const Box *box, double spacing, double count)
{
    for (;; spacing *= 0.98) {
        Lattice lattice = {.along = {1, 1, 1}, .margin = 0.9 * spacing};
        double sites = 1;
        for (int axis = 0; axis < box->dimension; axis++) {
            const bool walled = box_has_walls(box, axis);
            // Free space, or a vast box, needs no more sites than this.
            const double cells = box->bounded ? fmin(floor(box_side(box, axis) / spacing), 0x1p40) : 0x1p20;
            lattice.along[axis] = (long)fmax(1, cells - walled);
            lattice.pitch.e[axis] =
                box->bounded ? box_side(box, axis) / (double)(lattice.along[axis] + walled) : spacing;
            lattice.first.e[axis] =
                box->bounded ? box->origin.e[axis] + walled * lattice.pitch.e[axis] : -0x1p19 * spacing;
            sites *= (double)lattice.along[axis];
        }
        if (sites >= count)
            return lattice;
    }
}

static Vec site_position(const Box *box, const Lattice *lattice, const long index[3])
{
    Vec x = lattice->first;
    for (int axis = 0; axis < box->dimension; axis++)
        x.e[axis] += (double)index[axis] * lattice->pitch.e[axis];
    return scene_lean(box, lattice->pitch, x);
}

// A later axis shifts the earlier ones in a tilted box, so it is settled first.
static Group group_at(const Box *box, const Lattice *lattice, const GivenGroup *given)
{
    Group group = {.heading = given->heading};
    const Vec center = box_wrap_upright(box, given->center, NULL);
    for (int axis = box->dimension - 1; axis >= 0; axis--) {
        const double index = round((center.e[axis] - site_position(box, lattice, group.center).e[axis]) /
                                   lattice->pitch.e[axis]);
        group.center[axis] = (long)fmax(0, fmin(index, (double)(lattice->along[axis] - 1)));
    }
    return group;
}

// They meet on the seams, along the first axis that gravity leaves alone.
static size_t list_colliding_groups(const Options *o, const Box *box, const Lattice *lattice, Group middle,
                                    Group groups[2])
{
    int axis = 0;
    while (axis + 1 < box->dimension && o->gravity.e[axis] != 0)
        axis++;
    const double radius = pow((double)o->count / 2 / unit_ball_volume(box->dimension), 1.0 / box->dimension);
    const long away = lround(
        fmin(radius + o->gap / 2 / lattice->pitch.e[axis], floor((double)(lattice->along[axis] - 1) / 4)));
    for (int k = 0; k < 2; k++) {
        groups[k] = middle;
        groups[k].center[axis] += k ? away : -away;
        groups[k].heading.e[axis] = k ? -1 : 1;
    }
    return away > 0 ? 2 : 1;
}

static size_t list_groups(const Options *o, const Box *box, const Lattice *lattice, Group groups[MOST_GROUPS])
{
    for (size_t k = 0; k < o->group_count; k++)
        groups[k] = group_at(box, lattice, &o->groups[k]);
    if (o->group_count > 0)
        return o->group_count;
    Group middle = {0}, corners[2];
    for (int axis = 0; axis < box->dimension; axis++)
        middle.center[axis] = (o->place == PLACE_SEAMS || o->place == PLACE_APART) && box->periodic[axis]
                                  ? 0
                                  : lattice->along[axis] / 2;
    if (o->place == PLACE_APART)
        return list_colliding_groups(o, box, lattice, middle, groups);
    corners[0] = corners[1] = middle;
    size_t count = 0;
    for (int axis = 0; axis < box->dimension && o->place == PLACE_WALLS; axis++) {
        for (int upper = 0; upper < 2 && box_has_walls(box, axis); upper++) {
            groups[count] = middle;
            corners[upper].center[axis] = groups[count].center[axis] = upper ? lattice->along[axis] - 1 : 0;
            corners[upper].heading.e[axis] = groups[count++].heading.e[axis] = upper ? 1 : -1;
        }
    }
    for (int upper = 0; upper < 2 && count > 2; upper++)
        groups[count++] = corners[upper];
    if (count == 0)
        groups[count++] = middle;
    return count;
}

static int nearer_first(const void *a, const void *b)
{
    const Site *left = a, *right = b;
    if (left->distance != right->distance)
        return left->distance < right->distance ? -1 : 1;
    for (int axis = 2; axis >= 0; axis--)
        if (left->index[axis] != right->index[axis])
            return left->index[axis] < right->index[axis] ? -1 : 1;
    return 0;
}

// Fills in the nearest group. Of equally near ones, that is the first.
static void assign_group(Site *site, const Box *box, const Lattice *lattice, const Group *groups,
                         size_t count)
{
    site->distance = (double)INFINITY;
    for (size_t g = 0; g < count; g++) {
        Vec r = vec(0, 0, 0);
        for (int axis = 0; axis < box->dimension; axis++)
            r.e[axis] = (double)(site->index[axis] - groups[g].center[axis]) * lattice->pitch.e[axis];
        const double distance = box_distance(box, r, vec(0, 0, 0));
        if (distance < site->distance) {
            site->distance = distance;
            site->group = g;
        }
    }
}

typedef struct {
    Site *items;
    size_t count, capacity;
} Sites;

// The free sites of this group that are at most `reach` sites from its center along each axis.
static bool add_sites(Sites *sites, const SceneRequest *request, const Lattice *lattice, const Group *groups,
                      size_t count, size_t group, long reach)
{
    const Box *box = request->box;
    long low[3], width[3];
    for (int axis = 0; axis < 3; axis++) {
        const long along = lattice->along[axis], center = groups[group].center[axis];
        low[axis] = box->periodic[axis] ? center - (reach < along / 2 ? reach : along / 2)
                    : center > reach    ? center - reach
                                        : 0;
        const long end = box->periodic[axis] ? low[axis] + along : along;
        width[axis] = (center + reach + 1 < end ? center + reach + 1 : end) - low[axis];
    }
    for (long k = 0; k < width[0] * width[1] * width[2]; k++) {
        Site site = {.index = {low[0] + k % width[0], low[1] + k / width[0] % width[1],
                               low[2] + k / width[0] / width[1]}};
        assign_group(&site, box, lattice, groups, count);
        if (site.group != group ||
            !request->is_clear(request->boundaries, site_position(box, lattice, site.index), lattice->margin))
            continue;
        if (!array_reserve(&sites->items, &sites->capacity, sites->count + 1, sizeof site))
            return false;
        sites->items[sites->count++] = site;
    }
    return true;
}

static void place_particle(const Options *o, SceneRequest *request, const Lattice *lattice, const Site *site,
                           Vec heading, size_t i, Random *random)
{
    const Box *box = request->box;
    const Vec noise = random_in_cube(random, box->dimension);
    const double speed = o->speed * random_between(random, 0.5, 1) * (vec_is_zero(heading) ? 1 : 0.25);
    Vec v = vec_step(o->drift, speed, random_direction(random, box->dimension));
    Vec x = site_position(box, lattice, site->index);
    for (int axis = 0; axis < box->dimension; axis++) {
        const double pitch = lattice->pitch.e[axis], climb = fmax(0, -heading.e[axis] * o->gravity.e[axis]);
        v.e[axis] += heading.e[axis] * sqrt(o->speed * o->speed + 6 * climb * pitch);
        double offset = o->jitter * pitch * noise.e[axis];
        if (box->periodic[axis] && site->index[axis] == 0 && !isnan(o->lead))
            offset = -copysign(fmin(fabs(offset), fabs(noise.e[axis] * v.e[axis]) * o->lead), v.e[axis]);
        x.e[axis] += offset;
    }
    request->particles->x[i] = x;
    request->particles->v[i] = v;
}

// Twice the count leaves enough to choose a round group from. There are fewer if the free space ends first.
static bool find_sites(Sites *sites, const SceneRequest *request, const Lattice *lattice, const Group *groups,
                       size_t group_count, size_t count)
{
    const double most_tried = 0x1p20 + 64 * (double)count;
    sites->count = 0;
    for (long reach = 1; sites->count < 2 * count && reach <= 2 * (long)count + 64; reach += 1 + reach / 4) {
        const size_t before = sites->count;
        sites->count = 0;
        for (size_t g = 0; g < group_count; g++)
            if (!add_sites(sites, request, lattice, groups, group_count, g, reach))
                return false;
        if (sites->count == before &&
            (before > 0 || pow(2 * (double)reach, request->box->dimension) > most_tried))
            break;
    }
    return true;
}

static Status build(const void *options, SceneRequest *request, Error *error)
{
    const Options *o = options;
    const Box *box = request->box;
    const size_t count = (size_t)o->count;
    TRY(scene_resize(request, (double)o->count, error));
    Lattice lattice = {0};
    Group groups[MOST_GROUPS];
    Sites sites = {0};
    Status status = STATUS_OK;
    for (int tries = 0; sites.count < count && status == STATUS_OK; tries++) {
        lattice = lattice_of(box, o->spacing * pow(0.95, tries), (double)o->count);
        if (!find_sites(&sites, request, &lattice, groups, list_groups(o, box, &lattice, groups), count))
            status = OUT_OF_MEMORY(error);
        else if (sites.count == 0 || (tries == 40 && sites.count < count))
            status = FAIL(error, STATUS_BAD_INPUT, "the obstacles leave no room for %zu particles", count);
    }
    if (status == STATUS_OK && sites.items)
        qsort(sites.items, sites.count, sizeof *sites.items, nearer_first);
    Random random = {.seed = (uint64_t)o->seed};
    for (size_t i = 0; i < count && status == STATUS_OK && sites.items; i++)
        place_particle(o, request, &lattice, &sites.items[i], groups[sites.items[i].group].heading, i,
                       &random);
    free(sites.items);
    request->spacing =
        pow(lattice.pitch.e[0] * lattice.pitch.e[1] * (box->dimension == 3 ? lattice.pitch.e[2] : 1),
            1.0 / box->dimension);
    return status;
}

const Scene clusters_scene = {"clusters",
                              "compact groups on a jittered lattice: in the middle, on the seams, or thrown",
                              OPTIONS, sizeof(Options), .build = build};
