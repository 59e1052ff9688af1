// Particles and trajectories as CSV.
#include "formats/frame_writers.h"
#include "formats/particle_file.h"
#include "formats/value_writer.h"

void csv_write_frame(FILE *stream, const Box *box, const Particles *particles, const Frame *frame)
{
    (void)box;
    for (size_t i = 0; i < frame->count; i++) {
        write_whole(stream, "", frame->step);
        write_real(stream, ",", frame->time);
        write_whole(stream, ",", particles->id[i]);
        write_vector(stream, ",", frame->x[i], 3);
        write_vector(stream, ",", frame->v[i], 3);
        fputc('\n', stream);
    }
}

Status particle_file_write_csv(const char *path, const Particles *particles, int dimension, Error *error)
{
    OutputFile file;
    TRY(output_open(&file, path, error));
    FILE *stream = file.stream;
    const bool has_radius = count_radii(particles) > 0, has_z = dimension == 3;
    fprintf(stream, "id,%s%s,mass,fixed,%s\n", has_z ? "x,y,z,vx,vy,vz" : "x,y,vx,vy",
            has_radius ? ",radius" : "", has_z ? "fx,fy,fz" : "fx,fy");
    for (size_t i = 0; i < particles->count; i++) {
        write_whole(stream, "", particles->id[i]);
        write_vector(stream, ",", particles->x[i], dimension);
        write_vector(stream, ",", particles->v[i], dimension);
        if (!isnan(particles->radius[i]))
            write_real(stream, ",", particles->radius[i]);
        else if (has_radius)
            fputc(',', stream);
        write_real(stream, ",", particles->mass[i]);
        write_whole(stream, ",", particles->fixed[i]);
        write_vector(stream, ",", particles->force[i], dimension);
        fputc('\n', stream);
    }
    return output_close(&file, STATUS_OK, error);
}
