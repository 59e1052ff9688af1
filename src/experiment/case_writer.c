#include "experiment/case_writer.h"

#include "experiment/definition.h"
#include "experiment/start/particle_list.h"
#include "formats/input/particle_file.h"
#include "util/files.h"

bool clear_unused_columns(Particles *particles, ModelColumns uses)
{
    Particles *p = particles;
    bool changed = false;
    for (size_t i = 0; i < p->count; i++) {
        changed |= (!uses.velocity && !vec_is_zero(p->v[i])) || (!uses.force && !vec_is_zero(p->force[i])) ||
                   (!uses.radius && !isnan(p->radius[i])) || (!uses.mass && p->mass[i] != 1) ||
                   (!uses.fixed && p->fixed[i]);
        p->v[i] = uses.velocity ? p->v[i] : vec(0, 0, 0);
        p->force[i] = uses.force ? p->force[i] : vec(0, 0, 0);
        p->radius[i] = uses.radius ? p->radius[i] : (double)NAN;
        p->mass[i] = uses.mass ? p->mass[i] : 1;
        p->fixed[i] = uses.fixed && p->fixed[i];
    }
    return changed;
}

Status case_write(const Case *setup, json_t *checks, const char *path, const char *csv_path, Error *error)
{
    const int dimension = setup->box.dimension;
    const bool listed = setup->particles.count <= MOST_PARTICLES_LISTED;
    TRY(make_parent_folders(path, error));
    if (!listed)
        TRY(particle_file_write_csv(csv_path, &setup->particles, dimension, error));
    json_t *particles = setup->model->on_grid ? NULL
                        : listed
                            ? json_pack("{s:o}", "list", particle_list_to_json(&setup->particles, dimension))
                            : json_pack("{s:s}", "file", path_basename(csv_path));
    json_t *definition = definition_of(setup, particles, json_incref(checks));
    const Status status = definition ? definition_write(definition, path, error) : OUT_OF_MEMORY(error);
    json_decref(definition);
    return status;
}
