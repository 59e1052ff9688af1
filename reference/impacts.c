// The `exact` response of docs/reference/models/bounce.md.
#include "reference/flight.h"
#include "util/number.h"

// After this many impacts in one step, the particle waits for the next step.
enum { MAX_IMPACTS = 256 };

// Perfectly elastic hops never end; those this much shorter than the time left count as sliding.
#define SHORTEST_HOP (1.0 / 128)

// The boundaries that the particle slides on. Each direction is its normal, less the earlier directions.
typedef struct {
    size_t index[3];
    Vec direction[3];
    int count;
} Contacts;

// P a
static Vec tangential_part(const Contacts *contacts, Vec a)
{
    for (int k = 0; k < contacts->count; k++)
        a = vec_step(a, -vec_dot(a, contacts->direction[k]), contacts->direction[k]);
    return a;
}

// Adds a contact, and returns P n / |P n|^2. That vector has the component 1 along the new normal, and none
// along the earlier ones.
static Vec add_contact(Contacts *contacts, size_t index, Vec normal)
{
    const Vec rest = tangential_part(contacts, normal);
    contacts->index[contacts->count] = index;
    contacts->direction[contacts->count++] = vec_unit(rest);
    return vec_scale(1 / vec_dot(rest, rest), rest);
}

// True if sliding on the contacts cannot take the particle into this boundary: it touches the boundary, whose
// normal is within a milliradian of the span of the contacts' normals.
static bool is_held_off(const Contacts *contacts, Gap gap, double tolerance)
{
    return gap.distance <= tolerance && vec_norm(tangential_part(contacts, gap.normal)) < 1e-3;
}

// p: the normal acceleration that a boundary must supply to keep the particle on it.
static double pressing(const Boundary *boundary, Vec n, Vec v, Vec a)
{
    const double v_n = vec_dot(v, n), sideways_squared = vec_dot(v, v) - v_n * v_n;
    return (boundary->radius == 0 ? 0 : -sideways_squared / boundary->radius) - vec_dot(a, n);
}

// A boundary becomes a contact if its endless sequence of bounces fits in `time`, the largest p first. Sets a
// to the acceleration that the contacts leave.
static Contacts find_contacts(const Flight *flight, double time, Vec x, Vec *v, Vec *a)
{
    const Boundaries *all = flight->boundaries;
    const double tolerance = (1 + flight->extra_tolerance) * surface_tolerance(all, x),
                 share = fmax(1 - flight->restitution, SHORTEST_HOP);
    Contacts contacts = {0};
    *a = flight->gravity;
    while (contacts.count < all->box.dimension) {
        size_t chosen = all->count;
        double hardest = 0;
        for (size_t k = 0; k < all->count; k++) {
            const Gap gap = boundary_gap(all, k, x);
            if (gap.distance > tolerance || is_held_off(&contacts, gap, tolerance))
                continue;
            const double press = pressing(&all->items[k], gap.normal, *v, *a);
            if (press > hardest && 2 * fabs(vec_dot(*v, gap.normal)) <= press * share * time) {
                chosen = k;
                hardest = press;
            }
        }
        if (chosen == all->count)
            break;
        *a = vec_step(*a, hardest, add_contact(&contacts, chosen, boundary_gap(all, chosen, x).normal));
        *v = tangential_part(&contacts, *v);
    }
    return contacts;
}

// Puts x back on the contacts, and renews their directions there.
static Vec onto_contacts(const Boundaries *all, Contacts *contacts, Vec x)
{
    const Contacts old = *contacts;
    contacts->count = 0;
    for (int k = 0; k < old.count; k++) {
        const Gap gap = boundary_gap(all, old.index[k], x);
        x = vec_step(x, -gap.distance, add_contact(contacts, old.index[k], gap.normal));
    }
    return x;
}

static double polynomial(const double *c, int degree, double t)
{
    double value = 0;
    for (int k = degree; k >= 0; k--)
        value = value * t + c[k];
    return value;
}

// The times in [0, end], in order, at which the polynomial turns negative or stops being so.
static int sign_changes(const double *c, int degree, double end, double *times)
{
    double derivative[4] = {0}, edges[5];
    for (int k = 1; k <= degree; k++)
        derivative[k - 1] = k * c[k];
    const int turns = degree > 1 ? sign_changes(derivative, degree - 1, end, edges) : 0;
    edges[turns] = end;
    int found = 0;
    for (int piece = 0; piece <= turns; piece++) {
        double early = piece == 0 ? 0 : edges[piece - 1], late = edges[piece];
        const bool starts_negative = polynomial(c, degree, early) < 0;
        if (starts_negative == (polynomial(c, degree, late) < 0))
            continue;
        for (int halving = 0; halving < 56; halving++) {
            const double middle = (early + late) / 2;
            if ((polynomial(c, degree, middle) < 0) == starts_negative)
                early = middle;
            else
                late = middle;
        }
        times[found++] = early;
    }
    return found;
}

// When x + t v + t^2 b first enters the boundary, if that is before `end`.
static bool time_of_impact(const Boundaries *all, size_t index, Vec x, Vec v, Vec b, double end, double *time)
{
    const Gap gap = boundary_gap(all, index, x);
    if (gap.distance > end * (vec_norm(v) + end * vec_norm(b)))
        return false;
    // The polynomial is (|y - center|^2 - R^2) / 2R for a sphere of signed radius R. A plane is its limit.
    const double R = all->items[index].radius, bend = R == 0 ? 0 : 1 / (2 * R);
    const double d = fmax(gap.distance, 0), stretch = 1 + 2 * bend * d;
    // No bounce can remove a normal speed that is only rounding, so it counts as leaving.
    const double grazing = 8 * ROUNDOFF_DOUBLE * vec_norm(v), v_n = vec_dot(gap.normal, v);
    const double c[] = {d + bend * d * d, stretch * (fabs(v_n) < grazing ? grazing : v_n),
                        stretch * vec_dot(gap.normal, b) + bend * vec_dot(v, v), 2 * bend * vec_dot(v, b),
                        bend * vec_dot(b, b)};
    double times[4] = {0};
    if (sign_changes(c, R == 0 ? 2 : 4, end, times) == 0)
        return false;
    *time = times[0];
    return true;
}

// The boundary that the particle enters first, or their count if none. Lowers *t to the time of that impact.
static size_t find_impact(const Flight *flight, const Contacts *contacts, Vec x, Vec v, Vec a, double *t)
{
    const Boundaries *all = flight->boundaries;
    const double tolerance = (1 + flight->extra_tolerance) * surface_tolerance(all, x);
    size_t hit = all->count;
    for (size_t k = 0; k < all->count; k++)
        if (!is_held_off(contacts, boundary_gap(all, k, x), tolerance) &&
            time_of_impact(all, k, x, v, vec_scale(flight->lambda, a), *t, t))
            hit = k;
    return hit;
}

static void fly_along_contacts(const Flight *flight, Contacts *contacts, Vec a, double t, Vec *x, Vec *v)
{
    *v = vec_step(*v, flight->lambda * t, a);
    *x = onto_contacts(flight->boundaries, contacts, vec_step(*x, t, *v));
    *v = tangential_part(contacts, vec_step(*v, (1 - flight->lambda) * t, flight->gravity));
}

// v - (1 + e) min(v.n, 0) n
static Vec bounce(Vec v, Vec n, double e)
{
    return vec_step(v, -(1 + e) * fmin(vec_dot(v, n), 0), n);
}

void fly_through_impacts(const Flight *flight, double h, Vec *x, Vec *v)
{
    const Boundaries *all = flight->boundaries;
    double T = h; // the time left
    for (int pass = 0; pass < MAX_IMPACTS; pass++) {
        Vec a;
        Contacts contacts = find_contacts(flight, T, *x, v, &a);
        double t = T;
        const size_t hit = find_impact(flight, &contacts, *x, *v, a, &t);
        fly_along_contacts(flight, &contacts, a, t, x, v);
        if (hit == all->count)
            return;
        *v = bounce(*v, boundary_gap(all, hit, *x).normal, flight->restitution);
        T -= t;
    }
}
