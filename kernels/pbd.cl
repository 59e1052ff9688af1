// First-order position-based dynamics. v gathers the step's displacement over h.
#include "pbd_contact.cl"
#include "pbd_sequence.cl"
#include "sort.cl"

// Before the first sweep, takes the Euler step. Before every sweep, enters the particle in the table.
DEVICE void pbd_advance(const System *s, const Rules *rules, uint i)
{
    float4 x = s->x[i];
    if (s->tick.pass == 0) {
        float4 v = s->v[i];
        const float3 pull = rules->attraction * (x.xyz - rules->center.xyz);
        v.xyz = v.w != 0.0F ? drive_of(s, i) + rules->force.xyz - pull : (float3)(0.0F);
        x.xyz = wrap(s, i, x.xyz + s->tick.h * v.xyz);
        s->x[i] = x;
        s->v[i] = v;
    }
    bin(s, i, x.xyz);
}
KERNEL_FOR(pbd_advance)

DEVICE void pbd_jacobi(const System *s, const Rules *rules, uint i)
{
    const float4 x = s->sorted_x[i];
    float3 sum = (float3)(0.0F);
    FOR_EACH_CANDIDATE (j, walk, s, x.xyz, s->space.range) {
        const float4 other = s->sorted_x[j];
        if (j != i)
            sum += contact_push(s, i, j, walk_separation(&walk, other.xyz), x.w + other.w);
    }
    end_sweep(s, i, rules->relaxation * s->sorted_v[i].w * sum);
}
KERNEL_FOR(pbd_jacobi)

DEVICE void team_step(System *s, const Rules *rules, Team *team)
{
    for (s->tick.pass = 0; s->tick.pass < rules->sweeps; s->tick.pass++) {
        TEAM_STAGE(pbd_advance, s, rules);
        team_sort(s, team);
        if (rules->order == ORDER_JACOBI)
            TEAM_STAGE(pbd_jacobi, s, rules);
        else
            team_sequence(s, rules, team);
    }
}

#include "resident.cl"
