#include "viewer/draw/camera.h"

#define USUAL_YAW 0.5
#define USUAL_PITCH 0.35
#define MARGIN 1.12

// The length of a pixel at the target's depth.
static double pixel_length(const Camera *camera, PictureSize size)
{
    return 2 * camera->half_height / fmax(size.height, 1);
}

void camera_axes(const Camera *camera, Vec axes[3])
{
    const double yaw = camera->dimension == 3 ? camera->yaw : 0,
                 pitch = camera->dimension == 3 ? camera->pitch : 0;
    axes[0] = vec(cos(yaw), 0, -sin(yaw));
    axes[2] = vec(sin(yaw) * cos(pitch), sin(pitch), cos(yaw) * cos(pitch));
    axes[1] = vec_cross(axes[2], axes[0]);
}

Camera camera_framing(int dimension, Vec lower, Vec upper, PictureSize size)
{
    const Vec half = vec_step(vec_scale(0.5, upper), -0.5, lower);
    Camera camera = {dimension, vec_add(lower, half), 0, USUAL_YAW, USUAL_PITCH, lower, upper};
    const double aspect = fmax(size.width, 1) / fmax(size.height, 1);
    Vec axes[3];
    camera_axes(&camera, axes);
    for (int k = 0; k < 8; k++) {
        const Vec corner = vec(k & 1 ? half.e[0] : -half.e[0], k & 2 ? half.e[1] : -half.e[1],
                               k & 4 ? half.e[2] : -half.e[2]);
        const double across = fmax(fabs(vec_dot(corner, axes[0])) / aspect, fabs(vec_dot(corner, axes[1])));
        const double nearer = dimension == 3 ? vec_dot(corner, axes[2]) / EYE_DISTANCE : 0;
        camera.half_height = fmax(camera.half_height, fmax(MARGIN * across + nearer, 1.5 * nearer));
    }
    if (!(camera.half_height > 0))
        camera.half_height = 1;
    return camera;
}

void camera_orbit(Camera *camera, Pixel drag, PictureSize size)
{
    const double per_pixel = M_PI / fmax(size.height, 1);
    camera->yaw = remainder(camera->yaw - per_pixel * drag.x, 2 * M_PI);
    camera->pitch = fmax(-M_PI_2, fmin(camera->pitch + per_pixel * drag.y, M_PI_2));
}

// The vector that spans this many pixels at the target's depth.
static Vec span_of(const Camera *camera, Pixel pixels, PictureSize size)
{
    Vec axes[3];
    camera_axes(camera, axes);
    return vec_scale(pixel_length(camera, size), vec_step(vec_scale(pixels.x, axes[0]), -pixels.y, axes[1]));
}

static Pixel from_center(Pixel pixel, PictureSize size)
{
    return (Pixel){pixel.x - size.width / 2.0, pixel.y - size.height / 2.0};
}

void camera_pan(Camera *camera, Pixel drag, PictureSize size)
{
    camera->target = vec_sub(camera->target, span_of(camera, drag, size));
}

void camera_zoom(Camera *camera, double factor, Pixel at, PictureSize size)
{
    // Any closer, the target's own rounding would be several pixels.
    const double extent = vec_largest(vec_sub(camera->upper, camera->lower));
    const double least = fmin(0x1p-44 * fmax(vec_largest(camera->target), extent), camera->half_height);
    const double most = fmax(1e6 * extent, camera->half_height), wanted = camera->half_height / factor;
    if (!(wanted > 0))
        return;
    const double half_height = fmax(least, fmin(wanted, most));
    camera->target = vec_step(camera->target, 1 - half_height / camera->half_height,
                              span_of(camera, from_center(at, size), size));
    camera->half_height = half_height;
}

bool camera_project(const Camera *camera, Vec x, PictureSize size, Pixel *pixel)
{
    Vec axes[3];
    camera_axes(camera, axes);
    const Vec r = vec_scale(1 / camera->half_height, vec_sub(x, camera->target));
    const double w = camera->dimension == 3 ? 1 - vec_dot(r, axes[2]) / EYE_DISTANCE : 1;
    const double scale = size.height / (2 * w);
    *pixel = (Pixel){size.width / 2.0 + scale * vec_dot(r, axes[0]),
                     size.height / 2.0 - scale * vec_dot(r, axes[1])};
    return w > 0;
}

Vec camera_point_at(const Camera *camera, Pixel pixel, PictureSize size)
{
    return vec_add(camera->target, span_of(camera, from_center(pixel, size), size));
}
