// The totals of momentum and energy over time.
#include "util/text.h"
#include "viewer/window/ticks.h"
#include "viewer/window/view.h"

enum { ENERGY = 3, MOST_POINTS = 512 }; // a curve is an axis of the momentum, or ENERGY

static const Ink CURVE_INKS[] = {INK(240, 160, 70), INK(100, 180, 245), INK(205, 140, 225),
                                 INK(126, 211, 150)};

// Changes below this share of a total are rounding, and should look flat.
static const double LEAST_SPAN = 1e-4;

typedef struct {
    const PlayerSnapshot *now;
    int first_curve, end_curve;
    double start, end, least, most;
    Rect area;
} Plot;

static double total(const PlayerSample *sample, int side, int curve)
{
    return curve == ENERGY ? sample->energy[side] : sample->momentum[side][curve];
}

// The momentum is drawn as its change, which the size of its components would hide.
static double plotted(const Plot *plot, size_t k, int side, int curve)
{
    const PlayerSample *samples = plot->now->samples;
    return total(&samples[k], side, curve) - (curve == ENERGY ? 0 : total(&samples[0], 0, curve));
}

static void find_ranges(Plot *plot)
{
    const PlayerSnapshot *now = plot->now;
    double least = HUGE_VAL, most = -HUGE_VAL, size = 0;
    for (size_t k = 0; k < now->sample_count; k++)
        for (int side = 0; side < 2; side++)
            for (int curve = plot->first_curve; curve < plot->end_curve; curve++) {
                const double value = plotted(plot, k, side, curve);
                if (!isfinite(value))
                    continue;
                least = fmin(least, value);
                most = fmax(most, value);
                size = fmax(size, fabs(total(&now->samples[k], side, curve)));
            }
    if (least > most)
        least = most = 0;
    const double span = size > 0 ? fmax(1.15 * (most - least), LEAST_SPAN * size) : 2;
    plot->least = (least + most - span) / 2;
    plot->most = (least + most + span) / 2;
    if (plot->first_curve == ENERGY && plot->least < 0)
        plot->least = 0;
    plot->start = now->samples[0].time;
    plot->end = now->samples[now->sample_count - 1].time;
}

static Spot place_of(const Plot *plot, double time, double value)
{
    const double across = plot->end > plot->start ? (time - plot->start) / (plot->end - plot->start) : 0;
    return (Spot){plot->area.x + plot->area.width * (float)across,
                  plot->area.y +
                      plot->area.height * (float)((plot->most - value) / (plot->most - plot->least))};
}

static void draw_axes(Plot *plot, Rect place)
{
    const float em = ui_em(), height = place.height - 1.4F * em;
    const Ticks values = ticks_between(plot->least, plot->most, (int)(height / (1.6F * em)));
    float margin = 3.5F * em;
    for (int k = 0; k < values.count; k++)
        margin = fmaxf(margin, ui_measure(values.text[k], 0).x + 0.4F * em);
    const Rect area = plot->area = (Rect){place.x + margin, place.y, place.width - margin, height};
    ui_fill(area, INK_WELL);
    for (int k = 0; k < values.count; k++) {
        const float y = floorf(place_of(plot, plot->start, values.value[k]).y);
        ui_fill((Rect){area.x, y, area.width, 1}, INK_RULE);
        ui_write((Spot){area.x - 0.4F * em - ui_measure(values.text[k], 0).x, y - em / 2}, values.text[k],
                 INK_DIM, 0);
    }
    const Ticks times = ticks_between(plot->start, plot->end, (int)(area.width / (5.5F * em)));
    const float below = area.y + area.height + 0.3F * em, right = area.x + area.width;
    for (int k = 0; k < times.count; k++) {
        const float x = floorf(place_of(plot, times.value[k], 0).x),
                    half = ui_measure(times.text[k], 0).x / 2;
        ui_fill((Rect){x, area.y + area.height, 1, em / 4}, INK_DIM);
        if (x + half < right - em)
            ui_write((Spot){x - half, below}, times.text[k], INK_DIM, 0);
    }
    ui_write((Spot){right - 0.4F * em, below}, "t", INK_DIM, 0);
}

// Where samples outnumber points, each point is the sample of its group that lies farthest from the point
// before. So a spike stays.
static void draw_curve(const Plot *plot, int side, int curve, Ink ink, float thickness)
{
    const size_t count = plot->now->sample_count, group = (count + MOST_POINTS - 1) / MOST_POINTS;
    Spot points[MOST_POINTS];
    int length = 0;
    double last = 0;
    for (size_t first = 0; first < count; first += group) {
        size_t chosen = first;
        for (size_t k = first + 1; k < first + group && k < count; k++)
            if (fabs(plotted(plot, k, side, curve) - last) > fabs(plotted(plot, chosen, side, curve) - last))
                chosen = k;
        last = plotted(plot, chosen, side, curve);
        if (isfinite(last)) {
            points[length++] = place_of(plot, plot->now->samples[chosen].time, last);
        } else {
            ui_line(points, length, ink, thickness);
            length = 0;
        }
    }
    ui_line(points, length, ink, thickness);
}

static Ink pale(Ink ink)
{
    return (ink & 0xffffffU) | 0x58000000U;
}

// From the right end of the title's line, as far as there is room.
static void draw_key(const Plot *plot, Rect line)
{
    const float em = ui_em();
    float x = line.x + line.width;
    const int last = plot->end_curve - 1;
    const bool has_reference = last == ENERGY && plot->now->compare != COMPARE_OFF;
    const char *const names[] = {"x", "y", "z", "solver", "reference"};
    for (int entry = last + has_reference; entry >= plot->first_curve && (last != ENERGY || has_reference);
         entry--) {
        x -= ui_measure(names[entry], 0).x + 1.9F * em;
        if (x < line.x)
            return;
        const Spot ends[] = {{x + 0.6F * em, line.y + em / 2}, {x + 1.6F * em, line.y + em / 2}};
        ui_line(ends, 2, entry > ENERGY ? pale(CURVE_INKS[ENERGY]) : CURVE_INKS[entry],
                entry > ENERGY ? em / 3 : em / 10);
        ui_write((Spot){x + 1.9F * em, line.y}, names[entry], INK_DIM, 0);
    }
}

static void draw_plot(const PlayerSnapshot *now, const char *title, int first_curve, int end_curve,
                      Rect place)
{
    const float em = ui_em(), title_width = ui_measure(title, 0).x;
    Plot plot = {.now = now, .first_curve = first_curve, .end_curve = end_curve};
    ui_write_cut((Rect){place.x, place.y, place.width, em}, title, INK_TEXT);
    if (now->sample_count == 0 || place.height < 4 * em || place.width < 8 * em)
        return;
    draw_key(&plot, (Rect){place.x + title_width, place.y, place.width - title_width, em});
    find_ranges(&plot);
    draw_axes(&plot, (Rect){place.x, place.y + 1.6F * em, place.width, place.height - 1.6F * em});
    for (int curve = first_curve; curve < end_curve; curve++)
        draw_curve(&plot, 1, curve, pale(CURVE_INKS[curve]), em / 3);
    for (int curve = first_curve; curve < end_curve; curve++)
        draw_curve(&plot, 0, curve, CURVE_INKS[curve], em / 10);
    if (now->time >= plot.start && now->time < plot.end) // the user has gone back
        ui_fill((Rect){floorf(place_of(&plot, now->time, 0).x), plot.area.y, 1, plot.area.height}, INK_TEXT);
}

void draw_plots(const View *view, Rect place)
{
    const PlayerSnapshot *now = view->snapshot;
    const float em = ui_em(), width = (place.width - 3 * em) / 2;
    ui_begin_panel("plots", place, true);
    ui_fill(place, INK_PANEL);
    ui_fill((Rect){place.x, place.y, place.width, 1}, INK_RULE);
    Rect half = {place.x + 0.75F * em, place.y + em / 2, width, place.height - 0.75F * em};
    draw_plot(now, "Change of total momentum", 0, now->dimension, half);
    half.x += width + 1.5F * em;
    draw_plot(now, "Kinetic energy", ENERGY, ENERGY + 1, half);
    ui_end_panel();
}
