#include "solvers/world_obstacles.h"

#include "experiment/settings.h"
#include "models/obstacles.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    Obstacles obstacles;
} Declared;

static const Parameter KEYS[] = {OBSTACLE_PARAMETERS(Declared), MOVING_WALLS_PARAMETER(Declared), {0}};

// JSON is YAML, so they are read as an experiment's are.
static Status read_list(const Parameter *key, const json_t *list, int dimension, Declared *declared,
                        Error *error)
{
    json_t *object = json_pack("{s:O}", key->name, list);
    char *text = json_dumps(object, JSON_REAL_PRECISION(17));
    json_decref(object);
    Pool pool = {0};
    Node *root;
    Status status = text ? document_parse(&pool, "", text, strlen(text), &root, error) : OUT_OF_MEMORY(error);
    const SettingsForm form = {(const Parameter[]){*key, {0}}, dimension, "key", NULL};
    if (status == STATUS_OK)
        status = settings_read(&form, root, declared, error);
    pool_free(&pool);
    free(text);
    if (status != STATUS_BAD_INPUT)
        return status;
    const char *cause = strstr(error->message, ": "); // after the line, which means nothing here
    return FAIL(error, STATUS_CANNOT_RUN, "its description has a bad 'world.%s': %s", key->name,
                cause ? cause + 2 : error->message);
}

// In 2D the first two numbers of a vector count, and what bounds only z is left out.
static void flatten(Obstacles *obstacles)
{
    size_t kept = 0;
    for (size_t k = 0; k < obstacles->plane_count; k++) {
        Plane plane = obstacles->planes[k];
        plane.point.e[2] = plane.normal.e[2] = 0;
        if (!vec_is_zero(plane.normal))
            obstacles->planes[kept++] = plane;
    }
    obstacles->plane_count = kept;
    for (size_t k = 0; k < obstacles->sphere_count; k++)
        obstacles->spheres[k].center.e[2] = 0;
    kept = 0;
    for (size_t k = 0; k < obstacles->moving_wall_count; k++) {
        obstacles->moving_walls[k].displacement.dimension = 2;
        if (obstacles->moving_walls[k].wall / 2 < 2)
            obstacles->moving_walls[kept++] = obstacles->moving_walls[k];
    }
    obstacles->moving_wall_count = kept;
}

static Status keep(const Obstacles *obstacles, int dimension, World *world, Error *error)
{
    if (obstacles->plane_count + obstacles->sphere_count + obstacles->moving_wall_count == 0)
        return STATUS_OK;
    const Box box = world_box(world, dimension);
    Completion completion = {0};
    if (obstacles_check(obstacles, &box, 0, &completion, error) != STATUS_OK)
        return FAIL(error, STATUS_CANNOT_RUN, "its description has a bad 'world.%s': %s",
                    completion.bad_parameter, error->message);
    Obstacles *copy = malloc(sizeof *copy);
    if (!copy)
        return OUT_OF_MEMORY(error);
    *copy = *obstacles;
    world->obstacles[dimension] = copy;
    return STATUS_OK;
}

Status world_read_obstacles(const json_t *given, bool with_2d, World *world, Error *error)
{
    Declared *declared = calloc(1, sizeof *declared);
    Status status = declared ? STATUS_OK : OUT_OF_MEMORY(error);
    for (const Parameter *key = KEYS; key->name && status == STATUS_OK; key++) {
        const json_t *list = json_object_get(given, key->name);
        if (list && !json_is_null(list))
            status = read_list(key, list, world->box.dimension, declared, error);
    }
    if (status == STATUS_OK)
        status = keep(&declared->obstacles, world->box.dimension, world, error);
    if (status == STATUS_OK && world->box.dimension == 3 && with_2d) {
        flatten(&declared->obstacles);
        status = keep(&declared->obstacles, 2, world, error);
    }
    free(declared);
    return status;
}

void world_free_obstacles(World *world)
{
    for (size_t k = 0; k < COUNT_OF(world->obstacles); k++) {
        free((void *)world->obstacles[k]);
        world->obstacles[k] = NULL;
    }
}
