#include "checks/material/specimen.h"

#include "models/xpbd.h"

#include <stdlib.h>

Status specimen_start(Specimen *specimen, const Case *source, size_t count, Error *error)
{
    XpbdParameters *p = malloc(sizeof *p);
    *specimen = (Specimen){{source->model, {.dimension = source->box.dimension}, .parameters = p},
                           .asked = NO_MATERIAL,
                           .scale = NO_MATERIAL};
    if (!p)
        return OUT_OF_MEMORY(error);
    *p = *(const XpbdParameters *)source->parameters;
    p->gravity = vec(0, 0, 0);
    p->radius = p->friction = 0;
    p->obstacles.plane_count = p->obstacles.sphere_count = p->obstacles.moving_wall_count = 0;
    Particles *particles = &specimen->setup.particles;
    TRY(particles_resize(particles, count, error));
    for (size_t i = 0; i < count; i++)
        particles->radius[i] = 0;
    return STATUS_OK;
}
