// A renderer without a display, and the pixels that it draws.
#pragma once

#include "support/cases.h"
#include "viewer/draw/draw.h"

enum { WIDTH = 240, HEIGHT = 160 };
static const PictureSize SIZE = {WIDTH, HEIGHT};

typedef struct {
    unsigned char at[HEIGHT][WIDTH][3];
    Drawn drawn;
} Pixels;

static Offscreen *offscreen;
static Renderer *renderer;

static int open_renderer(__attribute__((unused)) void **state)
{
    Error error;
    assert_ok(offscreen_open(&offscreen, SIZE, &error), &error);
    assert_ok(renderer_create(&renderer, &error), &error);
    return 0;
}

static int close_renderer(__attribute__((unused)) void **state)
{
    renderer_destroy(renderer);
    offscreen_close(offscreen);
    return 0;
}

static Shot shot_of(const Case *setup, const Frame *frame)
{
    static unsigned long serial;
    return (Shot){.setup = setup,
                  .setup_serial = ++serial,
                  .box = box_at(&setup->box, frame ? frame->time : 0),
                  .frame = frame,
                  .picked = -1,
                  .moved = {-1, -1}};
}

static Pixels pixels_of(const Picture *picture)
{
    Pixels pixels;
    Error error;
    assert_ok(renderer_draw(renderer, picture, (Viewport){0, 0, SIZE}, &pixels.drawn, &error), &error);
    screenshot_read((Viewport){0, 0, SIZE}, &pixels.at[0][0][0]);
    return pixels;
}

static long picked_at(const Picture *picture, double x, double y)
{
    long particle;
    Error error;
    assert_ok(renderer_pick(renderer, picture, SIZE, (Pixel){x, y}, &particle, &error), &error);
    return particle;
}

// How many pixels differ visibly.
static int differences(const Pixels *a, const Pixels *b)
{
    int count = 0;
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++)
            count += abs(a->at[y][x][0] - b->at[y][x][0]) + abs(a->at[y][x][1] - b->at[y][x][1]) +
                         abs(a->at[y][x][2] - b->at[y][x][2]) >
                     24;
    return count;
}
