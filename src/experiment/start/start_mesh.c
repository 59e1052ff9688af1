#include "experiment/start/start_mesh.h"

#include "experiment/start/body.h"
#include "experiment/start/start_file.h"
#include "formats/mesh/mesh_file.h"
#include "util/files.h"

#include <inttypes.h>

typedef struct {
    double scale;
    Vec offset;
    bool weld;
} Options;

const Parameter MESH_OPTIONS[] = {
    {PARAMETER(Options, scale, NUMBER), "1", "multiplies the file's coordinates", POSITIVE},
    {PARAMETER(Options, offset, VECTOR), "0", "is then added to them"},
    {PARAMETER(Options, weld, FLAG), "false",
     "joins vertices with the same coordinates into the first of them"},
    {0},
};

Status start_mesh_read(Experiment *experiment, const Node *map, Error *error)
{
    const Node *name = node_get(map, "mesh"), *weld = node_get(map, "weld");
    const char *path;
    bool welds = false;
    TRY(node_read_path(experiment, name, &path, error));
    if (weld)
        TRY(node_read_flag(weld, &welds, error));
    MeshFile file;
    const Status status = mesh_file_read(path,
                                         !weld   ? COINCIDENT_WARN
                                         : welds ? COINCIDENT_WELD
                                                 : COINCIDENT_KEEP,
                                         &file, error);
    experiment->setup.particles = file.particles;
    experiment->setup.mesh = file.mesh;
    experiment->warnings = file.warnings;
    TRY(file_exists(path) ? status : node_locate(name, status, error));
    experiment->input_paths[0] = path;
    if (*file.second_path.text)
        experiment->input_paths[1] = pool_printf(&experiment->pool, "%s", file.second_path.text);
    experiment->particles = json_pack("{s:o}", "mesh", absolute_path_to_json(path));
    return experiment->particles && !experiment->pool.failed ? STATUS_OK : OUT_OF_MEMORY(error);
}

// The model would take a longer edge the other way round, through the seam.
static Status require_short_edges(const Case *setup, Error *error)
{
    const Particles *p = &setup->particles;
    const double longest = box_longest_range(&setup->box);
    for (size_t k = 0; k < setup->mesh.count; k++) {
        const uint32_t *vertex = setup->mesh.items[k].vertex;
        for (int m = 1; m < setup->mesh.items[k].size; m++) {
            for (int n = 0; n < m; n++) {
                const double length = vec_norm(vec_sub(p->x[vertex[m]], p->x[vertex[n]]));
                if (!(length < longest))
                    return FAIL(error, STATUS_BAD_INPUT,
                                "the edge from vertex %" PRId64 " to %" PRId64 " is %g long%s",
                                p->id[vertex[n]], p->id[vertex[m]], length,
                                isfinite(length) ? ", and must be under half the periodic box"
                                                 : ", which is beyond the range of a double");
            }
        }
    }
    return STATUS_OK;
}

Status start_mesh_complete(Experiment *experiment, const Node *map, const Overrides *overrides, Error *error)
{
    const Case *setup = &experiment->setup;
    const SettingsForm form = {MESH_OPTIONS, setup->box.dimension, "mesh option", "mesh"};
    Options options;
    BodyOptions body;
    TRY(body_read_options(experiment, &form, overrides, &options, &body, error));
    for (size_t i = 0; i < setup->particles.count; i++)
        setup->particles.x[i] = vec_step(options.offset, options.scale, setup->particles.x[i]);
    TRY(node_locate(map, require_short_edges(setup, error), error));
    json_object_update_new(experiment->particles, settings_to_json(MESH_OPTIONS, &options, form.dimension));
    return body_complete(experiment, &body, error);
}
